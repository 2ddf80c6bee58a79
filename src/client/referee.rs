//! A Plyad engine as the keeper of a game: it knows the rules, so that its client need not.

use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::process::Launch;
use super::speaker::{Ruling, Speaker};
use crate::game::{Outcome, Side, quote};

/// A game so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    /// The position that the moves start from, unless that is the game's start.
    pub fen: Option<String>,
    /// The moves, with spaces between.
    pub moves: String,
}

impl Setup {
    /// The command that sets the position up.
    pub fn command(&self) -> String {
        let start = self.fen.as_ref().map_or("startpos".into(), |fen| format!("fen {fen}"));
        let separator = if self.moves.is_empty() { "" } else { " moves " };
        format!("position {start}{separator}{}", self.moves)
    }
}

/// An engine, and the game that it is keeping.
pub struct Referee {
    engine: Speaker,
    setup: Setup,
}

impl Referee {
    /// Starts an engine.
    pub fn start(launch: &Launch) -> Result<Self> {
        Ok(Self { engine: Speaker::start(launch, "uci")?, setup: Setup::default() })
    }

    /// Sets an option.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<Ruling> {
        self.engine.set_option(name, value)
    }

    /// The game so far, in the engine's own spelling.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Starts over from `setup`. If that is refused, the game stays as it was.
    pub fn set_up(&mut self, setup: &Setup) -> Result<Ruling> {
        let mut fen = None;
        if setup.fen.is_some() && setup.fen != self.setup.fen {
            let start = Setup { moves: String::new(), ..setup.clone() };
            if self.engine.command(&start.command())?.is_ok() {
                fen = Some(self.query("fen")?);
            }
        }
        let ruling = self.engine.command(&setup.command())?;
        if ruling.is_ok() {
            self.setup = Setup { fen: fen.or(setup.fen.clone()), moves: self.query("played")? };
        } else {
            self.engine.exchange(&self.setup.command())?;
        }
        Ok(ruling)
    }

    /// Plays a move, given as one word. The reason for a refusal does not repeat the move.
    pub fn play(&mut self, mv: &str) -> Result<Ruling> {
        let moves = format!("{} {mv}", self.setup.moves).trim_start().into();
        let ruling = self.set_up(&Setup { fen: self.setup.fen.clone(), moves })?;
        Ok(ruling.map_err(|error| {
            let reason = error.rsplit_once(" at ply ").and_then(|(_, rest)| rest.split_once(": "));
            reason.map_or(error.as_str(), |(_, reason)| reason).into()
        }))
    }

    /// Has the engine think for `time`, and plays its move.
    pub fn think(&mut self, time: Duration) -> Result<String> {
        let go = format!("go movetime {}", time.as_millis());
        let mv = self.engine.search(&go, time + Speaker::PATIENCE)?.best;
        let context = || format!("the engine's move {} is illegal", quote(&mv));
        self.play(&mv)?.map_err(anyhow::Error::msg).with_context(context)?;
        Ok(mv)
    }

    /// The board, as the engine draws it.
    pub fn diagram(&mut self) -> Result<Vec<String>> {
        let mut rows = self.engine.exchange("d")?;
        rows.retain(|row| !row.starts_with("Fen:"));
        Ok(rows)
    }

    /// The legal moves.
    pub fn moves(&mut self) -> Result<Vec<String>> {
        self.query_list("moves")
    }

    /// The moves played, as a game's record has them.
    pub fn record(&mut self) -> Result<Vec<String>> {
        self.query_list("record")
    }

    /// Whose turn it is.
    pub fn side_to_move(&mut self) -> Result<Side> {
        Ok(if self.query("p1turn")? == "true" { Side::First } else { Side::Second })
    }

    /// How the game ended, if it has.
    pub fn outcome(&mut self) -> Result<Option<Outcome>> {
        self.query_outcome("result")
    }

    /// The same as people would agree on it, with the dead stones taken off.
    pub fn verdict(&mut self) -> Result<Option<Outcome>> {
        // An engine from before this query knows only the strict result.
        self.query_outcome("verdict").or_else(|_| self.outcome())
    }

    fn query_list(&mut self, what: &str) -> Result<Vec<String>> {
        Ok(self.query(what)?.split_whitespace().map(Into::into).collect())
    }

    fn query_outcome(&mut self, what: &str) -> Result<Option<Outcome>> {
        Ok(match self.query(what)?.as_str() {
            "p1win" => Some(Outcome::Win(Side::First)),
            "p2win" => Some(Outcome::Win(Side::Second)),
            "draw" => Some(Outcome::Draw),
            "none" => None,
            other => bail!("the engine gave {} as the result", quote(other)),
        })
    }

    fn query(&mut self, what: &str) -> Result<String> {
        let lines = self.engine.exchange(&format!("query {what}"))?;
        let response = lines.iter().find_map(|line| line.strip_prefix("response"));
        Ok(response
            .with_context(|| format!("the engine does not answer 'query {what}'"))?
            .trim()
            .into())
    }
}
