//! The games of one run: who plays, and what is shown.

use std::time::Duration;

use anyhow::{Context, Result};

use super::analysis::Appraisal;
use super::args::{Args, Level, Player};
use super::console::Console;
use super::phrases;
use crate::app::cli::clocks::{Clocks, Control};
use crate::app::cli::wrong_call;
use crate::app::client::{Info, Limit, Referee};
use crate::engine::Registry;
use crate::game::Side;
use crate::platform::clock::new_seed;
use crate::records::line::read_position;
use crate::records::{Manner, Record, RuleOptions, Setup};
use crate::text::is_same_option;

pub const ENGINE_NAME: &str = "Plyad";

/// What a line has done.
#[derive(PartialEq, Eq)]
pub enum Effect {
    Nothing,
    Moved,
    NewPosition,
    Quit,
}

pub struct GameSession<'a> {
    pub(super) args: &'a Args,
    /// For reading and writing records. The referee keeps the rules.
    pub(super) games: &'a Registry,
    pub(super) referee: Referee,
    pub(super) console: Console,
    /// The game as `new` starts it.
    pub(super) start: Record,
    /// The game as it was when it was loaded, if it was.
    pub(super) loaded: Option<Setup>,
    pub(super) seed: u32,
    /// Who has resigned, or run out of time.
    pub(super) loser: Option<(Side, Manner)>,
    pub(super) clocks: Option<Clocks>,
    pub(super) is_flipped: bool,
}

impl<'a> GameSession<'a> {
    pub fn begin(
        args: &'a Args,
        games: &'a Registry,
        mut referee: Referee,
        console: Console,
    ) -> Result<Self> {
        let seed = args.seed.unwrap_or_else(|| new_seed() as u32 >> 2);
        for (name, value) in
            [("OwnBook", "true"), ("ShowVisits", "true"), ("Seed", &seed.to_string())]
        {
            if referee.option(name).is_some() {
                referee.set_option(name, value)?.map_err(wrong_call)?;
            }
        }
        // A network is checked against the game, which a loaded file may set.
        let options = args.options.with(Some(&args.game), args.algorithm.as_deref());
        let (networks, others): (Vec<_>, Vec<_>) =
            options.partition(|(name, _)| is_same_option(name, "EvalFile"));
        for (name, value) in others {
            referee.set_option(name, value)?.map_err(wrong_call)?;
        }
        for (name, value) in args.level.map(Level::options).unwrap_or_default() {
            // Another program may have levels and no ratings.
            if name == "Skill Level" || referee.option(name).is_some() {
                referee.set_option(name, &value)?.map_err(wrong_call)?;
            }
        }
        if let Some(text) = &args.position {
            read_position(text, |it| referee.set_up(it)).map_err(wrong_call)?;
        }
        let starter = referee.side_to_move()?;
        // A saved game leaves out the standard options that have their defaults.
        let (game, own) = (referee.description()?, referee.rules()?.own);
        let changed = |name: &str| {
            referee.option(name).filter(|&it| Some(it) != referee.default_of(name)).map(Into::into)
        };
        let start = Record {
            game: referee.option("Game").unwrap_or(&args.game).into(),
            rules: RuleOptions { own, ..RuleOptions::new(&game, changed) },
            human: Some(if args.first == Player::Human { starter } else { !starter }),
            setup: referee.setup().clone(),
            ..Record::default()
        };
        let mut session = Self {
            args,
            games,
            referee,
            console,
            start,
            loaded: None,
            seed,
            loser: None,
            clocks: None,
            is_flipped: false,
        };
        args.handicap.map_or(Ok(()), |stones| session.give_handicap(stones)).map_err(wrong_call)?;
        session.reset_clocks();
        if let Some(path) = &args.load {
            session.load(path).with_context(|| format!("cannot load {}", path.display()))?;
        }
        for (name, value) in networks {
            session.referee.set_option(name, value)?.map_err(wrong_call)?;
        }
        Ok(session)
    }

    fn give_handicap(&mut self, stones: u8) -> Result<()> {
        let board = self.referee.handicap_board()?;
        self.start.give_handicap(board.context("--handicap is for Go")?, stones)?;
        self.start.rules.komi = Some(self.args.option("Komi").unwrap_or("0.5").into());
        self.referee.choose_game(&self.start)?;
        self.referee.follow(&self.start)
    }

    /// Also clears a resignation or a loss on time.
    pub(super) fn reset_clocks(&mut self) {
        self.clocks = self.args.tc.map(|clock| Clocks::new(Control::Clock(clock), None));
        self.loser = None;
    }

    /// Takes the `time` of a move off the clock of `side`, who loses if it was too long.
    pub(super) fn charge(&mut self, side: Side, time: Duration) {
        if let Some(clocks) = &mut self.clocks {
            self.loser = (time > clocks.allowance(side)).then_some((side, Manner::Time));
            clocks.charge(side, time);
        }
    }

    /// The side that plays against the engine, if one does.
    pub(super) fn human(&self) -> Option<Side> {
        self.start.human.filter(|_| !self.args.two_players && self.args.watch.is_empty())
    }

    pub(super) fn is_humans(&self, side: Side) -> bool {
        self.args.two_players || self.human() == Some(side)
    }

    pub(super) fn name(&self, side: Side) -> String {
        let player = phrases::PLAYER.fill(self.console.language, &[&(side.index() + 1)]);
        match self.args.watch.get(side.index()) {
            Some(algorithm) => format!("{player} ({algorithm})"),
            None if self.args.two_players => player,
            None => ENGINE_NAME.into(),
        }
    }

    pub(super) fn movetime(&self) -> Duration {
        Duration::from_millis(self.args.movetime.into())
    }

    pub(super) fn limit(&self) -> Limit {
        self.args.nodes.map_or(Limit::Time(self.movetime()), Limit::Nodes)
    }

    /// Searches, with the thinking shown. Returns the best move, and the last word on each line.
    pub(super) fn think(&mut self, limit: Limit) -> Result<(String, Vec<Appraisal>)> {
        let (console, mut lines) = (&mut self.console, Vec::new());
        let best = self.referee.search(limit, |info: &Info| {
            let Some(appraisal) = Appraisal::of(info) else { return };
            if info.rank == 1 {
                let (value, line) = (appraisal.in_words(console.language), info.line.join(" "));
                let details: [&dyn std::fmt::Display; 4] =
                    [&info.depth, &value, &info.nodes, &line];
                console.show_status(&phrases::THINKING.fill(console.language, &details));
                lines.clear();
            }
            lines.push(appraisal);
        })?;
        Ok((best, lines))
    }
}
