//! UCI, and UGI and UAI, which differ from it in a few words.

mod go;
mod parse;
mod print;
mod query;
mod study;
mod trace;

use anyhow::{Context, Result, ensure};

use super::dialect::{Dialect, Done, Next, Urgent, Work};
use super::input::Line;
use super::messages::ErrorReport;
use super::output::Output;
use super::{Mode, Protocol};
use crate::engine::{AnyPosition, Engine, Task};
use crate::game::{Error, ErrorKind, Move, quote};
use crate::platform::panics::catch;
use crate::review::Appraisal;
use crate::search::{Answer, Limits, Report};
use crate::text::is_same_option;
use go::Go;
use parse::Verb;
use print::Printer;

pub struct Uci {
    protocol: Protocol,
    /// Whether the command line chose the protocol.
    forced: bool,
    batch: bool,
    last_error: Option<ErrorReport>,
    desk: study::Desk,
    /// Whether the search under way may end by resigning.
    may_resign: bool,
}

/// Whether `line` holds a command of UCI or of its dialects.
pub fn recognises(line: &str) -> bool {
    parse::verb(line).is_some()
}

/// Turns to the first game that is offered over UAI, unless the engine's game is.
fn choose_uai_game(engine: &mut Engine) -> Result<()> {
    if engine.description().uai {
        return Ok(());
    }
    let game = Protocol::Uai.usual_game(engine.games());
    engine.set_option("Game", &game.context("no game here is played over UAI")?)
}

impl Uci {
    pub fn new(mode: Mode, engine: &mut Engine) -> Self {
        let protocol = mode.protocol.unwrap_or(Protocol::Uci);
        if protocol == Protocol::Uai {
            // If there is no such game, `uai` says so.
            let _ = choose_uai_game(engine);
        }
        Self {
            protocol,
            forced: mode.protocol.is_some(),
            batch: mode.batch,
            last_error: None,
            desk: Default::default(),
            may_resign: false,
        }
    }

    fn info(&self, report: &Report, position: &AnyPosition, engine: &Engine, out: &mut Output) {
        Printer { protocol: self.protocol, batch: self.batch }.info(report, position, engine, out);
    }

    fn obey(
        &mut self,
        verb: Verb,
        rest: &str,
        engine: &mut Engine,
        out: &mut Output,
    ) -> Result<Next> {
        match verb {
            Verb::Hello(protocol) => self.introduce(protocol, engine, out)?,
            Verb::NewGame(protocol) => {
                if protocol != Protocol::Uci && protocol != self.protocol && !self.forced {
                    if protocol == Protocol::Uai {
                        choose_uai_game(engine)?;
                    }
                    self.protocol = protocol;
                }
                engine.new_game();
            }
            Verb::IsReady => {
                engine.get_ready();
                out.line("readyok");
            }
            Verb::SetOption => {
                let (name, value) = parse::option(rest)?;
                engine.set_option(name, value)?;
            }
            Verb::Position => {
                let (fen, moves) = parse::position(rest)?;
                for notice in engine.set_position(fen, &self.protocol.read_moves(moves))? {
                    out.line(format_args!("info string notice: {notice}"));
                }
            }
            Verb::Go => return self.go(rest, engine, out),
            Verb::Query => out.line(
                format!("response {}", query::answer(rest, engine, self.last_error.as_ref())?)
                    .trim(),
            ),
            Verb::Study => out.line(format_args!(
                "response {}",
                study::line(&self.desk.answer(rest, engine.games())?)
            )),
            Verb::Display => {
                let position = engine.position()?;
                position.diagram().iter().for_each(|row| out.line(row));
                out.line(format_args!("Fen: {}", position.fen(engine.style())));
            }
            Verb::Evaluate => {
                let position = engine.position()?;
                ensure!(!position.moves().is_empty(), "the game is over");
                let value = position.evaluate(engine.network().as_deref());
                out.line(format_args!("info string eval {value}"));
            }
            Verb::Help => print::HELP.lines().for_each(|row| out.line(row)),
            Verb::Stop | Verb::PonderHit | Verb::Ignored => {}
            Verb::Quit => return Ok(Next::Quit),
        }
        Ok(Next::Listen)
    }

    fn introduce(
        &mut self,
        protocol: Protocol,
        engine: &mut Engine,
        out: &mut Output,
    ) -> Result<()> {
        let name = protocol.greeting().expect("it was greeted by that word");
        ensure!(!self.forced || protocol == self.protocol, "--protocol rules out '{name}'");
        if protocol == Protocol::Uai {
            choose_uai_game(engine)?;
        }
        self.protocol = protocol;
        out.line(concat!("id name Plyad ", env!("CARGO_PKG_VERSION")));
        out.line("id author the Plyad project");
        engine.declarations().iter().for_each(|option| out.line(print::declaration(option)));
        out.line(format_args!("{name}ok"));
        Ok(())
    }

    fn go(&mut self, text: &str, engine: &Engine, out: &mut Output) -> Result<Next> {
        if let Some(depth) = parse::perft(text) {
            let (depth, task) = (depth?, engine.task(Limits::default(), Vec::new())?);
            if depth == 0 {
                out.line("Nodes searched: 1");
                return Ok(Next::Listen);
            }
            return Ok(Next::Start(Work::Perft(task.into(), depth)));
        }
        let (position, mut go) = (engine.position()?, Go::parse(text, self.protocol)?);
        let search_moves = go.legal_moves(position, self.protocol)?;
        let limits = go.limits(position.side_to_move());
        if self.batch {
            for (name, given) in [("infinite", limits.infinite), ("ponder", limits.ponder)] {
                ensure!(!given, "'{name}' needs 'stop', which --batch would never read");
            }
            let endless = limits == Limits { goal: limits.goal, ..Limits::default() }
                && limits.goal.is_solve()
                && !position.is_finite()
                && position.margin().is_none();
            ensure!(!endless, "under --batch, 'solve' needs a limit in a game that may never end");
        }
        let mut task = engine.task(limits, search_moves)?;
        task.request.settings.reports_moves = !self.batch;
        if go.is_traced {
            trace::prepare(&mut task)?;
        }
        go.notices.iter().for_each(|notice| out.line(format_args!("info string notice: {notice}")));
        self.may_resign = go.may_resign;
        let Some(words) = go.review else { return Ok(Next::Start(Work::Search(task.into()))) };
        let (name, later) =
            words.trim().split_once(char::is_whitespace).unwrap_or((words.trim(), ""));
        let played = position.read_move(name)?;
        let later = (!later.is_empty())
            .then(|| Appraisal::read(later, &position.step(played)))
            .transpose()?;
        Ok(Next::Start(Work::Review(task.into(), played, later.map(|it| it.best))))
    }

    fn conclude(
        &self,
        task: &Task,
        answer: &Answer,
        engine: &Engine,
        out: &mut Output,
    ) -> Result<()> {
        trace::print(task, &answer.report, engine, out)?;
        self.info(&answer.report, &task.position, engine, out);
        if task.request.limits.goal.is_solve() {
            out.line(format_args!(
                "info string {}",
                print::verdict(answer, task.request.limits.goal)
            ));
        }
        if answer.report.has_no_mate {
            out.line("info string no such mate");
        }
        if self.may_resign && task.position.resigns(&answer.report, engine.resigns_below()) {
            out.line("info string resigns");
        }
        self.best_move(task, &answer.report.lines[0].moves, engine, out);
        Ok(())
    }

    fn best_move(&self, task: &Task, line: &[Move], engine: &Engine, out: &mut Output) {
        let hands_over =
            || task.position.after(line[0]).side_to_move() != task.position.side_to_move();
        let names = task.position.name_line(line, engine.style());
        match Vec::from_iter(names.iter().map(|it| self.protocol.write_moves(it))).as_slice() {
            [] => out.line(NO_MOVE),
            [best, reply, ..]
                if engine.ponders() && self.protocol == Protocol::Uci && hands_over() =>
            {
                out.line(format_args!("bestmove {best} ponder {reply}"));
            }
            [best, ..] => out.line(format_args!("bestmove {best}")),
        }
    }
}

const NO_MOVE: &str = "bestmove (none)";

/// Whether the command was meant to set the position or the game, however garbled it is.
fn sets_position(verb: Verb, rest: &str) -> bool {
    let names_game = |text: &str| ["Game", "UCI_Variant"].iter().any(|it| is_same_option(it, text));
    let sets_game = || {
        rest.split_whitespace().take(2).any(names_game)
            || parse::option(rest).is_ok_and(|(name, _)| names_game(name))
    };
    verb == Verb::Position || (verb == Verb::SetOption && sets_game())
}

impl Dialect for Uci {
    fn urgency(&self, line: &Line) -> Option<Urgent> {
        match parse::verb(&line.text).filter(|_| line.flaw.is_none() && !line.is_remark())?.0 {
            Verb::IsReady => Some(Urgent::Harmless),
            Verb::Stop => Some(Urgent::Stop),
            Verb::PonderHit => Some(Urgent::PonderHit),
            Verb::Quit => Some(Urgent::Quit),
            _ => None,
        }
    }

    fn execute(&mut self, line: &Line, engine: &mut Engine, out: &mut Output) -> Next {
        if line.is_remark() {
            return Next::Listen;
        }
        let verb = parse::verb(&line.text);
        let result = match (line.flaw, verb) {
            (Some(flaw), _) => Err(flaw.error(&line.text)),
            (None, Some((verb, rest))) => catch(|| self.obey(verb, rest, engine, out)),
            (None, None) => {
                let first = line.text.split_whitespace().next().unwrap_or_default();
                Err(Error::new(
                    ErrorKind::UnknownCommand,
                    format!("unknown command {}; try 'help'", quote(first)),
                )
                .into())
            }
        };
        result.unwrap_or_else(|error| {
            if verb.is_some_and(|(verb, rest)| sets_position(verb, rest)) {
                engine.lose_position(&error);
            }
            self.complain(&error, out);
            if matches!(verb, Some((Verb::Go, rest)) if parse::perft(rest).is_none()) {
                out.line(NO_MOVE);
            }
            Next::Listen
        })
    }

    fn progress(&mut self, task: &Task, report: &Report, engine: &Engine, out: &mut Output) {
        // If the rules panic here, they will again in the final answer, which reports it.
        let _ = catch(|| {
            self.info(report, &task.position, engine, out);
            Ok(())
        });
    }

    fn finish(&mut self, task: &Task, done: Done, engine: &mut Engine, out: &mut Output) {
        match done {
            Done::Search(answer) => {
                if let Err(error) = catch(|| self.conclude(task, &answer?, engine, out)) {
                    self.complain(&error, out);
                    let name =
                        || Ok(task.position.name_each(task.fallback().as_slice(), engine.style()));
                    let name = catch(name).ok().and_then(|mut names| names.pop());
                    let name = name.map(|name| self.protocol.write_moves(&name));
                    out.line(name.map_or(NO_MOVE.into(), |name| format!("bestmove {name}")));
                }
            }
            Done::Review(Ok(appraisal)) => {
                out.line(format_args!(
                    "info string appraisal {}",
                    appraisal.write(&task.position, engine.style())
                ));
                self.best_move(task, &appraisal.best.line, engine, out);
            }
            Done::Review(Err(error)) => {
                self.complain(&error, out);
                out.line(NO_MOVE);
            }
            Done::Perft(counts) => {
                if let Err(error) = catch(|| {
                    counts.map(|it| print::perft(it, self.protocol, &task.position, engine, out))
                }) {
                    self.complain(&error, out);
                }
            }
        }
    }

    fn complain(&mut self, error: &anyhow::Error, out: &mut Output) {
        out.line(format_args!("info string error: {error:#}"));
        self.last_error = Some(ErrorReport::new(error));
    }
}
