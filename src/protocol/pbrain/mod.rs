//! pbrain, the protocol of Piskvork and Gomocup.

mod parse;
mod stones;
mod terms;

use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::dialect::{Dialect, Done, Next, Urgent, Work};
use super::input::Line;
use super::output::Output;
use crate::engine::{Engine, MOST_THREADS, Task};
use crate::search::Report;
use crate::traits::{Cell, Description, Proof, Style, Value, quote};
use parse::{Command, Key, Verb};
use stones::Stones;
use terms::Terms;

/// The MiB of `max_memory` that are kept for all but the tables.
const RESERVED_MEMORY: i64 = 16;

pub struct Pbrain {
    terms: Terms,
    /// `None` until a size is accepted.
    stones: Option<Stones>,
    /// Between `BOARD` and `DONE`: the stones so far, or the first fault.
    incoming: Option<Result<Stones>>,
    /// Whether `DONE` asks for a move, which after `YXBOARD` it does not.
    moves_when_done: bool,
    /// The `Hash` that the user chose, which `max_memory` can only lower.
    hash: usize,
    batch: bool,
}

/// Whether `line` is a command of pbrain's.
pub fn recognises(line: &str) -> bool {
    parse::verb(line).is_some()
}

impl Pbrain {
    /// Keeps the engine's rule, if it is playing gomoku already.
    pub fn new(engine: &Engine, batch: bool) -> Self {
        let rule = engine.description().pbrain_rule.map_or(0, i64::from);
        let terms = Terms { rule, ..Terms::default() };
        Self {
            terms,
            stones: None,
            incoming: None,
            moves_when_done: true,
            hash: engine.hash(),
            batch,
        }
    }

    fn stones(&self) -> Result<Stones> {
        self.stones.clone().context("there is no board: send START first")
    }

    fn obey(&mut self, command: Command, engine: &mut Engine, out: &mut Output) -> Result<Next> {
        match command {
            Command::About => {
                out.line(concat!("name=\"Plyad\", version=\"", env!("CARGO_PKG_VERSION"), "\""))
            }
            Command::Start(width, height) => {
                self.choose_game(width, height, engine)?;
                self.start(Stones::new(width, height), out);
            }
            Command::Restart => self.start(self.stones()?.cleared(), out),
            Command::Info(None) | Command::Nothing => {}
            Command::ClearHash => engine.set_option("Clear Hash", "")?,
            Command::Info(Some((key, value))) => self.note(key, value, engine)?,
            Command::Begin => return self.think(self.stones()?, engine),
            Command::Turn(place) => {
                let mut stones = self.stones()?;
                stones.add(place, false)?;
                return self.think(stones, engine);
            }
            Command::Takeback(place) => {
                let mut stones = self.stones()?;
                stones.remove(place)?;
                self.stones = Some(stones);
                out.line("OK");
            }
            Command::Board | Command::End => unreachable!("`execute` takes these"),
        }
        Ok(Next::Listen)
    }

    fn start(&mut self, stones: Stones, out: &mut Output) {
        (self.stones, self.terms.counted) = (Some(stones), None);
        out.line("OK");
    }

    /// What earlier searches found is kept for as long as the size and the rule stay the same.
    fn choose_game(&self, width: i64, height: i64, engine: &mut Engine) -> Result<()> {
        let is_wanted = |it: &&Description| it.pbrain_rule.map(i64::from) == Some(self.terms.rule);
        let family = engine
            .games()
            .descriptions()
            .find(is_wanted)
            .ok_or_else(|| self.terms.unknown_rule())?;
        let name = format!("{}:{width}x{height}", family.family);
        if engine.game() != name {
            let refusal = || format!("the board's sides run from 5 to 20, not {width}x{height}");
            engine.set_option("Game", &name).ok().with_context(refusal)?;
        }
        Ok(())
    }

    fn note(&mut self, key: Key, value: i64, engine: &mut Engine) -> Result<()> {
        let time = Some(Duration::from_millis(value.max(0) as u64));
        match key {
            Key::TurnTime => self.terms.turn_time = time,
            Key::MatchTime => (self.terms.match_time, self.terms.counted) = (time, None),
            Key::TimeLeft => self.terms.time_left = time,
            Key::Rule => self.terms.rule = value,
            Key::Nodes => self.terms.nodes = u64::try_from(value).ok().filter(|&nodes| nodes > 0),
            Key::Depth => self.terms.depth = u32::try_from(value).ok().filter(|&depth| depth > 0),
            Key::Threads => {
                engine.set_option("Threads", &value.clamp(1, MOST_THREADS as i64).to_string())?
            }
            Key::Memory => {
                let room = if value > 0 { (value >> 20) - RESERVED_MEMORY } else { i64::MAX };
                let hash = room.clamp(1, self.hash as i64) as usize;
                if hash != engine.hash() {
                    engine.set_option("Hash", &hash.to_string())?;
                }
            }
        }
        Ok(())
    }

    /// Takes a line that follows `BOARD`. A fault is kept for `DONE`, which alone gets an answer.
    fn read_board(
        &mut self,
        so_far: Result<Stones>,
        line: &Line,
        engine: &mut Engine,
    ) -> Result<Next> {
        let stone = match line.flaw {
            Some(flaw) => Err(flaw.error(&line.text)),
            None => parse::stone(&line.text),
        };
        let Some(stone) = stone.transpose() else {
            if self.moves_when_done {
                return self.think(so_far?, engine);
            }
            self.stones = Some(so_far?);
            return Ok(Next::Listen);
        };
        self.incoming = Some(so_far.and_then(|mut stones| {
            stone.and_then(|(place, is_own)| stones.add(place, is_own)).map(|()| stones)
        }));
        Ok(Next::Listen)
    }

    /// Makes `stones` the board and starts the search, unless there is no move to make there.
    fn think(&mut self, stones: Stones, engine: &mut Engine) -> Result<Next> {
        self.choose_game(stones.width, stones.height, engine)?;
        // The only FEN of theirs that can be refused is one in which Plyad has a row already.
        let is_set = engine.set_position(Some(&stones.fen()), "").is_ok();
        if !is_set || engine.position()?.outcome().is_some() {
            bail!("the game is over");
        }
        let task = engine.task(self.terms.limits(), Vec::new())?;
        self.stones = Some(stones);
        Ok(Next::Start(Work::Search(task.into())))
    }

    /// A line for the manager's log.
    fn message(&self, report: &Report) -> String {
        let value = match report.lines[0].value {
            Value::Proven(proof @ (Proof::Win(plies) | Proof::Loss(plies))) => {
                format!("{} in {plies}", proof.word())
            }
            value => value.score().to_string(),
        };
        let Report { depth, nodes, elapsed, .. } = report;
        let time =
            if self.batch { String::new() } else { format!(" time {}", elapsed.as_millis()) };
        format!("MESSAGE depth {depth} score {value} nodes {nodes}{time}")
    }
}

impl Dialect for Pbrain {
    fn urgency(&self, line: &Line) -> Option<Urgent> {
        match parse::verb(&line.text)?.1 {
            Verb::End => Some(Urgent::Quit),
            Verb::Stop => Some(Urgent::Stop),
            _ => None,
        }
    }

    fn execute(&mut self, line: &Line, engine: &mut Engine, out: &mut Output) -> Next {
        let verb = parse::verb(&line.text);
        let result = match (self.incoming.take(), verb) {
            (_, Some((_, Verb::End))) => Ok(Next::Quit),
            (incoming, _) if line.text.is_empty() => {
                self.incoming = incoming;
                Ok(Next::Listen)
            }
            (incoming @ Some(_), Some((_, Verb::Info | Verb::Stop))) => {
                self.execute(line, engine, out);
                self.incoming = incoming;
                Ok(Next::Listen)
            }
            (None, Some((text, verb @ (Verb::Board | Verb::SetBoard)))) => {
                self.moves_when_done = verb == Verb::Board;
                let stones = parse::command(Verb::Board, text).and_then(|_| self.stones());
                self.incoming = Some(stones.map(|stones| stones.cleared()));
                Ok(Next::Listen)
            }
            (Some(_), Some(_)) => {
                Err(anyhow::anyhow!("expected DONE, found {}", quote(&line.text)))
            }
            (Some(so_far), None) => self.read_board(so_far, line, engine),
            (None, None) => {
                out.line(format_args!("UNKNOWN command {}", quote(&line.text)));
                Ok(Next::Listen)
            }
            (None, Some((text, verb))) => match line.flaw {
                Some(flaw) => Err(flaw.error(&line.text)),
                None => parse::command(verb, text).and_then(|it| self.obey(it, engine, out)),
            },
        };
        result.unwrap_or_else(|error| {
            out.line(format_args!("ERROR {error:#}"));
            Next::Listen
        })
    }

    fn progress(&mut self, _: &Task, _: &Report, _: &Engine, _: &mut Output) {}

    fn finish(&mut self, task: &Task, done: Done, _: &mut Engine, out: &mut Output) {
        let Done::Search(answer) = done else { unreachable!("pbrain has no perft") };
        let best = match answer {
            Ok(answer) => {
                out.line(self.message(&answer.report));
                self.terms.charge(answer.report.elapsed);
                answer.report.lines[0].moves.first().copied()
            }
            Err(error) => {
                self.complain(&error, out);
                task.fallback()
            }
        };
        let stones = self.stones.as_mut().expect("a search has a board");
        let name = task.position.name_each(best.as_slice(), Style::default()).concat();
        let (x, y) = Cell::place_from_top(&name, stones.height as u8)
            .expect("a game that goes on has a move");
        stones.add((x.into(), y.into()), true).expect("the move is legal");
        out.line(format_args!("{x},{y}"));
    }

    fn complain(&mut self, error: &anyhow::Error, out: &mut Output) {
        out.line(format_args!("MESSAGE error: {error:#}"));
    }
}
