//! What a typed line does.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::ValueEnum;

use super::analysis::Appraisal;
use super::args::Level;
use super::phrases::Phrase;
use super::session::{Effect, GameSession};
use super::{analysis, phrases};
use crate::app::client::Limit;
use crate::game::Side;
use crate::records::{Manner, Setup};
use crate::text::os_text::to_path;
use crate::text::printable;

/// The variations that `analyse` shows, and their most plies.
const VARIATIONS: usize = 3;
const VARIATION_PLIES: usize = 10;

/// A file's name as it would be typed to a shell.
fn path_of(text: &str) -> PathBuf {
    let text = text.trim().trim_matches(['"', '\'']);
    let at_home = text.strip_prefix("~/").zip(std::env::home_dir());
    at_home.map_or(to_path(text), |(rest, home)| home.join(to_path(rest)))
}

impl GameSession<'_> {
    pub(super) fn remark(
        &mut self,
        phrase: Phrase,
        detail: impl std::fmt::Display,
    ) -> Result<Effect> {
        self.console
            .say(phrase, &[&printable(format_args!("{detail:#}"))])
            .map(|()| Effect::Nothing)
    }

    pub(super) fn obey(&mut self, line: &str, side: Side, is_over: bool) -> Result<Effect> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let file = &path_of(rest);
        match (word.to_ascii_lowercase().as_str(), rest.trim()) {
            ("quit" | "exit", "") => Ok(Effect::Quit),
            ("help" | "?", "") => self.remark(phrases::HELP, ""),
            ("new", "") => self.start_again(),
            ("undo", "") => self.undo(),
            ("flip", "") => {
                self.is_flipped = !self.is_flipped;
                self.show_board(&Default::default()).map(|()| Effect::Nothing)
            }
            ("fen", "") => self
                .referee
                .fen()
                .and_then(|fen| self.console.print(&fen))
                .map(|()| Effect::Nothing),
            ("fen", fen) => self.set_fen(fen),
            ("level", name) => self.set_level(name),
            (command @ ("save" | "load"), "") => self.remark(phrases::WHICH_FILE, command),
            ("save", _) => match self.save(file) {
                Ok(()) => self.remark(phrases::SAVED, file.display()),
                Err(error) => self.remark(phrases::NOT_SAVED, error),
            },
            ("load", _) => self.load(file).or_else(|error| self.remark(phrases::NOT_LOADED, error)),
            _ if is_over => self.remark(phrases::OVER, ""),
            ("resign", "") => {
                self.loser = Some((side, Manner::Resignation));
                Ok(Effect::NewPosition)
            }
            ("moves", "") => {
                let names: Vec<String> =
                    self.referee.legal_moves()?.into_iter().map(|it| it.name).collect();
                self.console
                    .print(&analysis::in_columns(&names).join("\n"))
                    .map(|()| Effect::Nothing)
            }
            ("hint", "") => self.hint(),
            ("analyse" | "analyze", "") => self.analyse(),
            _ => self.play_human(line),
        }
    }

    fn play_human(&mut self, line: &str) -> Result<Effect> {
        let words: Vec<&str> = line
            .split(|c: char| c.is_whitespace() || c == ',')
            .filter(|it| !it.is_empty())
            .collect();
        match words.len() {
            0 => self.remark(phrases::EMPTY_LINE, ""),
            3.. => self.remark(phrases::SEVERAL_MOVES, ""),
            _ => match self.referee.play(&words.join(","))? {
                Ok(()) => Ok(Effect::Moved),
                Err(reason) => self.remark(phrases::ILLEGAL, reason),
            },
        }
    }

    fn hint(&mut self) -> Result<Effect> {
        let best = self.appraise(1)?.into_iter().next().context("the engine gave no score")?;
        let name =
            self.referee.legal_moves()?.into_iter().find(|it| it.mv == best.mv).map(|it| it.name);
        let details = [name.unwrap_or(best.mv.clone()), best.in_words(self.console.language)];
        self.console.say(phrases::HINT, &[&details[0], &details[1]]).map(|()| Effect::Nothing)
    }

    fn analyse(&mut self) -> Result<Effect> {
        let legal = self.referee.legal_moves()?;
        let (moves, find) =
            (self.appraise(legal.len().min(500))?, |mv: &str| legal.iter().find(|it| it.mv == mv));
        self.show_board(&analysis::notes(&moves, |mv| find(mv)?.cell))?;
        let list = analysis::list(
            &moves,
            |mv| find(mv).map_or(mv, |it| &it.name).into(),
            self.console.language,
        );
        self.console.print(&list.join("\n"))?;
        let best = Vec::from_iter(moves.iter().take(VARIATIONS).filter(|it| it.line.len() > 1));
        if !best.is_empty() {
            self.console.say(phrases::BEST_LINES, &[])?;
        }
        for appraisal in best {
            let names = self
                .referee
                .name_line(&appraisal.line[..appraisal.line.len().min(VARIATION_PLIES)])?;
            self.console.print(&format!("{:>6}  {}", appraisal.briefly().0, names.join(" ")))?;
        }
        let needs_key = moves.iter().any(Appraisal::needs_key);
        let key =
            if self.referee.description()?.has_margin { phrases::MARGIN_KEY } else { phrases::KEY };
        if needs_key { self.remark(key, "") } else { Ok(Effect::Nothing) }
    }

    fn set_level(&mut self, name: &str) -> Result<Effect> {
        let Ok(level) = Level::from_str(name, true) else {
            return self.remark(phrases::WHICH_LEVEL, "");
        };
        self.referee.swap_options(level.options())?;
        self.remark(phrases::LEVEL_SET, name)
    }

    /// Starts a game at `fen`, with the person to move.
    fn set_fen(&mut self, fen: &str) -> Result<Effect> {
        if let Err(error) =
            self.referee.set_up(&Setup { fen: Some(fen.into()), moves: String::new() })
        {
            return self.remark(phrases::NOT_LOADED, error);
        }
        (self.start.rules, self.start.handicap) = (self.start.options(), 0);
        (self.start.setup, self.start.human) =
            (self.referee.setup().clone(), Some(self.referee.side_to_move()?));
        self.reset_clocks();
        Ok(Effect::NewPosition)
    }

    /// Goes back to before a person's last move, or to before their resignation.
    fn undo(&mut self) -> Result<Effect> {
        match self.loser.take() {
            Some((_, Manner::Time)) => self.reset_clocks(),
            Some(_) => return Ok(Effect::NewPosition),
            None => {}
        }
        let (present, mut setup) = (self.referee.setup().clone(), self.referee.setup().clone());
        while setup.pop() {
            self.set_up(&setup)?;
            let side = self.referee.side_to_move()?;
            if self.is_humans(side) {
                return Ok(Effect::NewPosition);
            }
        }
        self.set_up(&present)?;
        self.remark(phrases::NOTHING_TO_UNDO, "")
    }

    fn start_again(&mut self) -> Result<Effect> {
        self.seed = (self.seed + 1) & i32::MAX as u32;
        self.referee.swap_options(vec![("Seed", self.seed.to_string())])?;
        self.reset_clocks();
        self.set_up(&self.start.setup.clone())
    }

    fn set_up(&mut self, setup: &Setup) -> Result<Effect> {
        self.referee.set_up(setup)?;
        Ok(Effect::NewPosition)
    }

    /// The best `count` moves at full strength, with what can be proven of them.
    fn appraise(&mut self, count: usize) -> Result<Vec<Appraisal>> {
        let options = [Level::Perfect.options(), vec![("MultiPV", "1".into())]].concat();
        let before = self.referee.swap_options(options)?;
        // The book speaks only to a search for one line.
        let known = self.think(Limit::Nodes(1))?.1.into_iter().find(Appraisal::is_proven);
        self.referee.swap_options(vec![("MultiPV", count.to_string())])?;
        let (mut moves, time) = (self.think(self.limit())?.1, self.movetime());
        analysis::complete(
            &mut self.referee,
            &mut moves,
            known,
            if count == 1 { time / 4 } else { time },
        )?;
        self.referee.swap_options(before)?;
        Ok(moves)
    }
}
