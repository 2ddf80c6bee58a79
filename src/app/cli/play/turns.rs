//! The loop of turns.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::board::Notes;
use super::phrases;
use super::phrases::Phrase;
use super::session::{Effect, GameSession};
use crate::app::cli::wrong_call;
use crate::app::client::Limit;
use crate::game::{Outcome, Side};
use crate::protocol::Protocol;
use crate::records::Manner;

/// The least time that a watched move stays on the screen.
const PACE: Duration = Duration::from_millis(400);

impl GameSession<'_> {
    fn outcome(&mut self) -> Result<Option<Outcome>> {
        Ok(self.loser.map(|(side, _)| Outcome::Win(!side)).or(self.referee.verdict()?))
    }

    pub fn run(mut self) -> Result<()> {
        let moves = self.referee.moves()?;
        if let Some(example) = moves.get(moves.len() / 2).filter(|_| self.args.watch.is_empty()) {
            self.console.say(phrases::WELCOME, &[example])?;
        }
        loop {
            let (outcome, side) = (self.outcome()?, self.referee.side_to_move()?);
            if outcome.is_some() || self.human() != Some(!side) || self.console.is_watched() {
                self.show_board(&Notes::new())?;
            }
            let prompt = match outcome {
                Some(outcome) => {
                    self.announce(outcome)?;
                    if !self.console.is_interactive() || !self.args.watch.is_empty() {
                        return Ok(());
                    }
                    phrases::WHAT_NEXT
                }
                None if self.args.two_players => phrases::MOVE_OF,
                None if self.is_humans(side) => phrases::YOUR_MOVE,
                None => {
                    self.play_engine(side)?;
                    continue;
                }
            };
            if self.converse(prompt, side, outcome.is_some())? == Effect::Quit {
                return outcome
                    .map_or_else(|| self.console.say(phrases::UNFINISHED, &[]), |_| Ok(()));
            }
        }
    }

    fn announce(&mut self, outcome: Outcome) -> Result<()> {
        if let Some(lead) = self.referee.lead()?.filter(|&it| it != 0.0 && self.loser.is_none()) {
            self.console.say(phrases::MARGIN, &[&lead.abs()])?;
        }
        if let Some((side, Manner::Time)) = self.loser {
            let name = &self.referee.description()?.sides[side.index()];
            self.console
                .say(phrases::OUT_OF_TIME, &[&phrases::side_name(name, self.console.language)])?;
        }
        match (outcome, self.human()) {
            (Outcome::Draw, _) => self.console.say(phrases::DRAW, &[]),
            (Outcome::Win(winner), None) => self.console.say(phrases::WINS, &[&self.name(winner)]),
            (Outcome::Win(winner), Some(human)) => self
                .console
                .say(if winner == human { phrases::YOU_WIN } else { phrases::YOU_LOSE }, &[]),
        }
    }

    fn play_engine(&mut self, side: Side) -> Result<()> {
        let start = Instant::now();
        if let Some(algorithm) = self.args.watch.get(side.index()) {
            self.referee.set_option("Algorithm", algorithm)?.map_err(wrong_call)?;
        }
        let on_clock = |it: &crate::app::cli::clocks::Clocks| {
            Limit::Clock(it.go(side, Protocol::Uci), it.left(side))
        };
        let (mv, lines) = self.think(self.clocks.as_ref().map_or(self.limit(), on_clock))?;
        self.charge(side, start.elapsed());
        let illegal = || format!("the engine's move {} is illegal", crate::game::quote(&mv));
        self.referee.play(&mv)?.map_err(anyhow::Error::msg).with_context(illegal)?;
        if !self.args.watch.is_empty() && self.console.is_watched() {
            std::thread::sleep(PACE.saturating_sub(start.elapsed()));
        }
        let name = self.referee.record()?.pop().unwrap_or(mv);
        self.console.say(phrases::PLAYS, &[&self.name(side), &name])?;
        match lines.first().filter(|_| !self.args.watch.is_empty()) {
            Some(best) => {
                let value = best.in_words(self.console.language);
                self.console.say(phrases::FINDINGS, &[&value, &best.depth, &best.nodes])
            }
            None => Ok(()),
        }
    }

    /// Takes lines until one has an effect.
    fn converse(&mut self, prompt: Phrase, side: Side, is_over: bool) -> Result<Effect> {
        let start = Instant::now();
        loop {
            let effect =
                match self.console.ask(&prompt.fill(self.console.language, &[&self.name(side)]))? {
                    None => Effect::Quit,
                    Some(Ok(line)) => self.obey(line.trim(), side, is_over)?,
                    Some(Err(flaw)) => self.remark(phrases::ILLEGAL, flaw)?,
                };
            if effect == Effect::Moved {
                self.charge(side, start.elapsed());
            }
            if effect != Effect::Nothing {
                return Ok(effect);
            }
        }
    }
}
