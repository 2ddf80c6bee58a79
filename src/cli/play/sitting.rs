//! The games of one run: whose turn it is, and what the commands do.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use clap::ValueEnum;

use super::analysis::{self, Appraisal};
use super::board::{self, Notes};
use super::call::{Call, Level, Player};
use super::console::Console;
use super::phrases::{self, Phrase};
use super::saved::{RULE_OPTIONS, Saved};
use crate::cli::{positions, wrong_call};
use crate::client::{Info, Limit, Referee, Setup};
use crate::game::{Outcome, Side};

/// The least time that a watched move stays on the screen.
const PACE: Duration = Duration::from_millis(400);

pub struct Sitting<'a> {
    call: &'a Call,
    referee: Referee,
    console: Console,
    /// The game as `new` starts it.
    start: Saved,
    seed: u32,
    resigned: Option<Side>,
}

/// What a line has done.
#[derive(PartialEq, Eq)]
enum Effect {
    Nothing,
    NewPosition,
    Quit,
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
            positions::read(text, |it| referee.set_up(it)?.map_err(|e| anyhow!(e)))
                .map_err(wrong_call)?;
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
    fn human(&self) -> Option<Side> {
        self.start.human.filter(|_| !self.call.two_players && self.call.watch.is_empty())
    }

    fn is_humans(&self, side: Side) -> bool {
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

    fn show_board(&mut self, notes: &Notes) -> Result<()> {
        let lines = match self.referee.board()? {
            Some((board, last)) => board::draw(&board, last, notes, self.console.has_colour()),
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

    fn movetime(&self) -> Duration {
        Duration::from_millis(self.call.movetime.into())
    }

    /// Searches, with the thinking shown. Returns the best move, and the last word on each line.
    fn think(&mut self) -> Result<(String, Vec<Appraisal>)> {
        let limit = self.call.nodes.map_or(Limit::Time(self.movetime()), Limit::Nodes);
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

    /// The same at full strength, for `count` moves, with what can be proven of them.
    fn appraise(&mut self, count: usize) -> Result<Vec<Appraisal>> {
        let wanted = [("Skill Level", "20".into()), ("MultiPV", count.to_string())];
        let before = self.referee.swap_options(wanted.into())?;
        let (mut moves, time) = (self.think()?.1, self.movetime());
        analysis::prove(&mut self.referee, &mut moves, if count == 1 { time / 4 } else { time })?;
        self.referee.swap_options(before)?;
        Ok(moves)
    }

    fn play_engine(&mut self, side: Side) -> Result<()> {
        let start = Instant::now();
        if let Some(algorithm) = self.call.watch.get(side.index()) {
            self.referee.set_option("Algorithm", algorithm)?.map_err(wrong_call)?;
        }
        let mv = self.think()?.0;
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

    fn remark(&mut self, phrase: Phrase, detail: impl std::fmt::Display) -> Result<Effect> {
        self.console.say(phrase, &[&format!("{detail:#}")]).map(|()| Effect::Nothing)
    }

    fn obey(&mut self, line: &str, side: Side, is_over: bool) -> Result<Effect> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let file = Path::new(rest.trim().trim_matches(['"', '\'']));
        match (word.to_ascii_lowercase().as_str(), rest.trim()) {
            ("quit" | "exit", "") => Ok(Effect::Quit),
            ("help" | "?", "") => self.remark(phrases::HELP, ""),
            ("new", "") => self.start_again(),
            ("undo", "") => self.undo(),
            ("level", name) => self.set_level(name),
            (command @ ("save" | "load"), "") => self.remark(phrases::WHICH_FILE, command),
            ("save", _) => match self.saved().save(file) {
                Ok(()) => self.remark(phrases::SAVED, file.display()),
                Err(error) => self.remark(phrases::NOT_SAVED, error),
            },
            ("load", _) => self.load(file).or_else(|error| self.remark(phrases::NOT_LOADED, error)),
            _ if is_over => self.remark(phrases::OVER, ""),
            ("resign", "") => {
                self.resigned = Some(side);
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
            _ => match self.referee.play_typed(&words.join(","))? {
                Ok(()) => Ok(Effect::NewPosition),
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
        let list = analysis::list(&moves, |mv| find(mv).map_or(mv, |it| &it.name).into());
        self.console.print(&list.join("\n"))?;
        self.remark(phrases::KEY, "")
    }

    fn set_level(&mut self, name: &str) -> Result<Effect> {
        let Ok(level) = Level::from_str(name, true) else {
            return self.remark(phrases::WHICH_LEVEL, "");
        };
        self.referee.swap_options(vec![("Skill Level", (level as u8).to_string())])?;
        self.remark(phrases::LEVEL_SET, name)
    }

    /// Goes back to before a person's last move, or to before their resignation.
    fn undo(&mut self) -> Result<Effect> {
        if self.resigned.take().is_some() {
            return Ok(Effect::NewPosition);
        }
        let (mut setup, side) = (self.referee.setup().clone(), self.referee.side_to_move()?);
        let plies = if self.is_humans(!side) { 1 } else { 2 };
        if !(0..plies).all(|_| setup.pop()) {
            return self.remark(phrases::NOTHING_TO_UNDO, "");
        }
        self.set_up(&setup)
    }

    fn start_again(&mut self) -> Result<Effect> {
        self.seed = (self.seed + 1) & i32::MAX as u32;
        self.referee.swap_options(vec![("Seed", self.seed.to_string())])?;
        self.set_up(&self.start.setup.clone())
    }

    fn set_up(&mut self, setup: &Setup) -> Result<Effect> {
        self.referee.set_up(setup)?.map_err(|error| anyhow!(error))?;
        self.resigned = None;
        Ok(Effect::NewPosition)
    }

    fn saved(&self) -> Saved {
        Saved { human: self.human(), setup: self.referee.setup().clone(), ..self.start.clone() }
    }

    /// If the file is refused, the game stays as it was.
    fn load(&mut self, path: &Path) -> Result<Effect> {
        let (loaded, before) = (Saved::load(path)?, self.saved());
        loaded
            .restore(&mut self.referee)
            .or_else(|error| before.restore(&mut self.referee).and(Err(error)))?;
        let human = loaded.human.or(Some(self.referee.side_to_move()?));
        let setup = Setup { fen: self.referee.setup().fen.clone(), moves: String::new() };
        (self.start, self.resigned) = (Saved { human, setup, ..loaded }, None);
        Ok(Effect::NewPosition)
    }
}
