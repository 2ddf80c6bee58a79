//! The games of one run: whose turn it is, and what is shown.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::analysis::Appraisal;
use super::board::{self, Notes};
use super::call::{Call, Player};
use super::commands::Effect;
use super::console::Console;
use super::phrases::{self, Phrase};
use super::saved::{RULE_OPTIONS, Saved};
use crate::cli::{positions, wrong_call};
use crate::client::{Info, Limit, Referee};
use crate::game::{Outcome, Side};

/// The least time that a watched move stays on the screen.
const PACE: Duration = Duration::from_millis(400);

pub struct Sitting<'a> {
    pub(super) call: &'a Call,
    pub(super) referee: Referee,
    pub(super) console: Console,
    /// The game as `new` starts it.
    pub(super) start: Saved,
    pub(super) seed: u32,
    pub(super) resigned: Option<Side>,
}

impl<'a> Sitting<'a> {
    pub fn begin(call: &'a Call, mut referee: Referee, console: Console) -> Result<Self> {
        let seed = call.seed.unwrap_or_else(|| RandomState::new().hash_one(()) as u32 >> 2);
        for (name, value) in
            [("OwnBook", "true"), ("ShowVisits", "true"), ("Seed", &seed.to_string())]
        {
            if referee.option(name).is_some() {
                referee.set_option(name, value)?.map_err(wrong_call)?;
            }
        }
        let level = call.level.map(|level| (level as u8).to_string());
        let options = call.options.with(Some(&call.game), call.algorithm.as_deref());
        for (name, value) in options.chain(Some("Skill Level").zip(level.as_deref())) {
            referee.set_option(name, value)?.map_err(wrong_call)?;
        }
        if let Some(text) = &call.position {
            positions::read(text, |it| referee.set_up(it)).map_err(wrong_call)?;
        }
        let starter = referee.side_to_move()?;
        let start = Saved {
            game: referee.option("Game").unwrap_or(&call.game).into(),
            rules: RULE_OPTIONS.map(|(_, name)| {
                referee
                    .option(name)
                    .filter(|&it| Some(it) != referee.default_of(name))
                    .map(Into::into)
            }),
            human: Some(if call.first == Player::Human { starter } else { !starter }),
            setup: referee.setup().clone(),
        };
        let mut sitting = Self { call, referee, console, start, seed, resigned: None };
        if let Some(path) = &call.load {
            sitting.load(path).with_context(|| format!("cannot load {}", path.display()))?;
        }
        Ok(sitting)
    }

    /// The side that plays against the engine, if one does.
    pub(super) fn human(&self) -> Option<Side> {
        self.start.human.filter(|_| !self.call.two_players && self.call.watch.is_empty())
    }

    pub(super) fn is_humans(&self, side: Side) -> bool {
        self.call.two_players || self.human() == Some(side)
    }

    fn name(&self, side: Side) -> String {
        let player = phrases::PLAYER.fill(self.console.language, &[&(side.index() + 1)]);
        match self.call.watch.get(side.index()) {
            Some(algorithm) => format!("{player} ({algorithm})"),
            None if self.call.two_players => player,
            None => "Plyad".into(),
        }
    }

    fn outcome(&mut self) -> Result<Option<Outcome>> {
        Ok(self.resigned.map(|side| Outcome::Win(!side)).or(self.referee.verdict()?))
    }

    pub fn run(mut self) -> Result<()> {
        let moves = self.referee.moves()?;
        if let Some(example) = moves.get(moves.len() / 2).filter(|_| self.call.watch.is_empty()) {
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
                    if !self.console.is_interactive() || !self.call.watch.is_empty() {
                        return Ok(());
                    }
                    phrases::WHAT_NEXT
                }
                None if self.call.two_players => phrases::MOVE_OF,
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

    pub(super) fn show_board(&mut self, notes: &Notes) -> Result<()> {
        let lines = match self.referee.board()? {
            Some((board, last)) => {
                let is_turned = board.has_pieces() && self.human() == Some(Side::Second);
                board::draw(&board, last, notes, self.console.has_colour(), is_turned)
            }
            None => self.referee.diagram()?,
        };
        self.console.print(&format!("\n{}\n", lines.join("\n")))
    }

    fn announce(&mut self, outcome: Outcome) -> Result<()> {
        if let Some(lead) = self.referee.lead()?.filter(|&it| it != 0.0 && self.resigned.is_none())
        {
            self.console.say(phrases::MARGIN, &[&lead.abs()])?;
        }
        match (outcome, self.human()) {
            (Outcome::Draw, _) => self.console.say(phrases::DRAW, &[]),
            (Outcome::Win(winner), None) => self.console.say(phrases::WINS, &[&self.name(winner)]),
            (Outcome::Win(winner), Some(human)) => self
                .console
                .say(if winner == human { phrases::YOU_WIN } else { phrases::YOU_LOSE }, &[]),
        }
    }

    pub(super) fn movetime(&self) -> Duration {
        Duration::from_millis(self.call.movetime.into())
    }

    pub(super) fn limit(&self) -> Limit {
        self.call.nodes.map_or(Limit::Time(self.movetime()), Limit::Nodes)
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

    fn play_engine(&mut self, side: Side) -> Result<()> {
        let start = Instant::now();
        if let Some(algorithm) = self.call.watch.get(side.index()) {
            self.referee.set_option("Algorithm", algorithm)?.map_err(wrong_call)?;
        }
        let mv = self.think(self.limit())?.0;
        let illegal = || format!("the engine's move {} is illegal", crate::game::quote(&mv));
        self.referee.play(&mv)?.map_err(anyhow::Error::msg).with_context(illegal)?;
        if !self.call.watch.is_empty() && self.console.is_watched() {
            std::thread::sleep(PACE.saturating_sub(start.elapsed()));
        }
        self.console.say(phrases::PLAYS, &[&self.name(side), &mv])
    }

    /// Takes lines until one has an effect.
    fn converse(&mut self, prompt: Phrase, side: Side, is_over: bool) -> Result<Effect> {
        loop {
            let effect =
                match self.console.ask(&prompt.fill(self.console.language, &[&self.name(side)]))? {
                    None => Effect::Quit,
                    Some(Ok(line)) => self.obey(line.trim(), side, is_over)?,
                    Some(Err(flaw)) => self.remark(phrases::ILLEGAL, flaw)?,
                };
            if effect != Effect::Nothing {
                return Ok(effect);
            }
        }
    }
}
