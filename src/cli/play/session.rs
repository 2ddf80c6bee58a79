//! The games of one run: who plays, and what is shown.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use anyhow::Result;

use super::analysis::Appraisal;
use super::args::{Args, Player};
use super::board::{self, Notes};
use super::console::Console;
use super::phrases::{self};
use super::saved::{RULE_OPTIONS, Saved};
use crate::cli::{positions, wrong_call};
use crate::client::{Info, Limit, Referee};
use crate::traits::Side;

pub struct GameSession<'a> {
    pub(super) args: &'a Args,
    pub(super) referee: Referee,
    pub(super) console: Console,
    /// The game as `new` starts it.
    pub(super) start: Saved,
    pub(super) seed: u32,
    pub(super) resigned: Option<Side>,
}

impl<'a> GameSession<'a> {
    pub fn begin(args: &'a Args, mut referee: Referee, console: Console) -> Result<Self> {
        let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) as u32 >> 2);
        for (name, value) in
            [("OwnBook", "true"), ("ShowVisits", "true"), ("Seed", &seed.to_string())]
        {
            if referee.option(name).is_some() {
                referee.set_option(name, value)?.map_err(wrong_call)?;
            }
        }
        let level = args.level.map(|level| (level as u8).to_string());
        let options = args.options.with(Some(&args.game), args.algorithm.as_deref());
        for (name, value) in options.chain(Some("Skill Level").zip(level.as_deref())) {
            referee.set_option(name, value)?.map_err(wrong_call)?;
        }
        if let Some(text) = &args.position {
            positions::read(text, |it| referee.set_up(it)).map_err(wrong_call)?;
        }
        let starter = referee.side_to_move()?;
        let start = Saved {
            game: referee.option("Game").unwrap_or(&args.game).into(),
            rules: RULE_OPTIONS.map(|(_, name)| {
                referee
                    .option(name)
                    .filter(|&it| Some(it) != referee.default_of(name))
                    .map(Into::into)
            }),
            human: Some(if args.first == Player::Human { starter } else { !starter }),
            setup: referee.setup().clone(),
        };
        Ok(Self { args, referee, console, start, seed, resigned: None })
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
            None => "Plyad".into(),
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
