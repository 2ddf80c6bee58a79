//! An engine in a match. One that fails is started afresh for its next game.

use std::time::Duration;

use anyhow::{Context, Result, anyhow};

use super::call::{Call, Entrant};
use super::control::Clocks;
use crate::cli::{warn, wrong_call};
use crate::client::{Choice, Launch, Setup, Silence, Speaker};
use crate::engine::algorithm_names;
use crate::game::{Side, quote};
use crate::protocol::Protocol;

/// How long past its time an engine is waited for, to tell a late one from a hung one.
const HANG: Duration = Duration::from_secs(2);

pub struct Player<'a> {
    call: &'a Call,
    entrant: Entrant<'a>,
    name: String,
    engine: Option<Speaker>,
}

impl<'a> Player<'a> {
    /// Starts the call's first or second engine.
    pub fn start(call: &'a Call, index: usize) -> Result<Self> {
        let entrant = call.entrant(index);
        let mut player = Self { call, name: entrant.engine.into(), entrant, engine: None };
        let engine = player.launch().with_context(|| format!("engine {}", quote(&player.name)))?;
        if let Some(name) = engine.name.as_ref().filter(|name| !name.starts_with("Plyad")) {
            player.name.clone_from(name);
        }
        player.engine = Some(engine);
        Ok(player)
    }

    /// What the engine calls itself, or for a Plyad what it was called, with its own options.
    pub fn name(&self) -> String {
        let options =
            self.entrant.own_options.iter().map(|(name, value)| format!(" {name}={value}"));
        let name: String = std::iter::once(self.name.clone()).chain(options).collect();
        name.replace(char::is_control, " ")
    }

    fn greeting(&self) -> &'static str {
        if self.entrant.protocol == Protocol::Uci { "uci" } else { "ugi" }
    }

    fn launch(&self) -> Result<Speaker> {
        let Entrant { engine: command, shared_options, own_options, .. } = self.entrant;
        let algorithm = algorithm_names()
            .contains(&&*command.to_ascii_lowercase())
            .then_some(("Algorithm", command));
        let launch = if algorithm.is_some() {
            Launch::plyad()?
        } else {
            command.parse().map_err(wrong_call)?
        };
        let mut engine = Speaker::start(&launch, self.greeting())?;

        // An engine with neither option is taken to play just the one game.
        let game_option = engine.option("Game").map(|_| "Game").or_else(|| {
            engine.option("UCI_Variant").filter(|_| !self.call.is_chess()).map(|_| "UCI_Variant")
        });
        let given =
            shared_options.iter().chain(own_options).map(|(name, value)| (&**name, &**value));
        for (name, value) in
            game_option.zip(Some(&*self.call.game)).into_iter().chain(algorithm).chain(given)
        {
            let refused = |error| wrong_call(format!("engine {}: {error}", quote(command)));
            engine.set_option(name, value)?.map_err(refused)?;
        }
        Ok(engine)
    }

    /// Readies the engine for a game.
    pub fn new_game(&mut self) -> Result<(), Silence> {
        let ready = self.engine.take().map_or_else(|| self.launch(), Ok).and_then(|mut engine| {
            engine.exchange(&format!("{}newgame", self.greeting()))?;
            Ok(engine)
        });
        let ready = ready.inspect_err(|error| warn(&anyhow!("{}: {error:#}", self.name)));
        self.engine = Some(ready.map_err(|error| error.downcast().unwrap_or(Silence::Died))?);
        Ok(())
    }

    /// Asks for the move of `side`.
    pub fn choose(
        &mut self,
        setup: &Setup,
        side: Side,
        clocks: &Clocks,
    ) -> Result<Choice, Silence> {
        let commands = format!("{}\n{}", setup.command(), clocks.go(side, self.entrant.protocol));
        let engine = self.engine.as_mut().ok_or(Silence::Died)?;
        engine.search(&commands, clocks.allowance(side) + HANG).inspect_err(|_| self.engine = None)
    }
}
