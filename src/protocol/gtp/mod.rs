//! GTP 2, with the commands of KGS, Leela Zero and KataGo.

mod analysis;

mod clock;
mod parse;
mod record;
mod snapshots;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::dialect::{Dialect, Done, Next, Urgent, Work};
use super::input::Line;
use super::output::Output;
use crate::engine::{AnyPosition, Engine, Task};
use crate::game::{BoardView, Cell, Description, Fate, Move, RecordFormat, Side};
use crate::games::Ruleset;
use crate::records::{Format, Reader, handicap_stones, is_replaceable};
use crate::search::{Algorithm, Answer, Limits, Report};
use analysis::Analysis;
use clock::Clocks;
use parse::{COMMANDS, Command, Purpose};
use record::{Record, Stone};
use snapshots::Snapshots;

pub struct Gtp {
    batch: bool,
    record: Record,
    snapshots: Snapshots,
    clocks: Clocks,
    /// If it is set, it takes the place of the clocks.
    nodes: Option<u64>,
    /// The id of the command in hand.
    id: String,
    /// What the last search was for.
    purpose: Purpose,
    /// How it reports, if it does.
    analysis: Option<Analysis>,
}

enum Reply {
    Text(String),
    Search(Box<Task>),
}

/// Whether `line` is a command of GTP's and not of UCI's.
pub fn recognises(line: &str) -> bool {
    let line = parse::clean(line);
    let (id, name, _) = parse::split(&line);
    (parse::is_known(name) && name != "quit") || (!id.is_empty() && !name.is_empty())
}

fn names(vertices: &[Cell]) -> String {
    vertices.iter().map(|it| it.gtp_name()).collect::<Vec<_>>().join(" ")
}

/// Replaces only an empty file, or an SGF of one game with no notes and no other players.
fn save(path: &Path, record: &Record) -> Result<()> {
    if std::fs::metadata(path).is_ok_and(|it| it.len() > 0 || !it.is_file()) {
        let is_sgf = Reader::open(path)?.format() == Some(Format::Sgf);
        ensure!(is_sgf, "it holds no game in SGF, so it is kept");
        ensure!(
            is_replaceable(path, None, &record.players())?,
            "it holds notes or other games, so it is kept"
        );
    }
    crate::platform::files::replace(path, record.to_sgf()?.as_bytes())
}

/// The empty board of the game that GTP calls `name`, or of the first that it has a name for.
pub(super) fn empty_board(engine: &Engine, name: Option<&str>) -> Result<Record> {
    let is_wanted = |it: &&Description| {
        it.gtp.as_ref().is_some_and(|own| name.is_none_or(|name| name.eq_ignore_ascii_case(own)))
    };
    let game = match Some(engine.description()).filter(is_wanted) {
        Some(present) => present.clone(),
        None => {
            engine
                .games()
                .look_up(
                    &engine
                        .games()
                        .descriptions()
                        .find(is_wanted)
                        .context("unsupported game")?
                        .family,
                )?
                .1
        }
    };
    let size = game.board.map_or(19, |[width, _]| width);
    Ok(Record {
        family: game.family,
        size,
        komi: engine.komi(),
        ruleset: engine.ruleset(),
        handicap: 0,
        stones: Vec::new(),
        fixed: 0,
        turn: None,
        loaded: None,
    })
}

/// The moves that may be played in the clean-up: no pass, while a dead stone can be approached.
fn cleaning_moves(position: &dyn AnyPosition) -> Option<Vec<Move>> {
    let (board, is_first) = (position.picture()?, position.side_to_move() == Side::First);
    let dead =
        position.judge()?.chains.into_iter().filter(|it| it.0 == Fate::Dead).flat_map(|it| it.1);
    let is_theirs = |&cell: &Cell| BoardView::is_firsts(board.cells[board.index(cell)]) != is_first;
    let prey = Vec::from_iter(dead.filter_map(|mv| position.cell_of(mv)).filter(is_theirs));
    let (moves, cells): (Vec<_>, Vec<_>) =
        position.moves().into_iter().filter_map(|mv| Some((mv, position.cell_of(mv)?))).unzip();
    let touches = |a: &Cell| prey.iter().any(|b| a.x.abs_diff(b.x) + a.y.abs_diff(b.y) == 1);
    cells.iter().any(touches).then_some(moves)
}

impl Gtp {
    /// Keeps the engine's game and board, if GTP has a name for it.
    pub fn new(engine: &mut Engine, batch: bool) -> Self {
        let record = empty_board(engine, None).expect("Go is built in");
        let snapshots = record.replay(engine).expect("an empty board is legal");
        Self {
            batch,
            record,
            snapshots,
            clocks: Clocks::default(),
            nodes: None,
            id: String::new(),
            purpose: Purpose::Play,
            analysis: None,
        }
    }

    fn obey(&mut self, command: Command, engine: &mut Engine) -> Result<Reply> {
        let mut text = String::new();
        match command {
            Command::ProtocolVersion => text += "2",
            Command::Name => text += "Plyad",
            Command::Version => text += env!("CARGO_PKG_VERSION"),
            Command::Known(name) => text = parse::is_known(name).to_string(),
            Command::List => text = COMMANDS.map(|(name, _)| name).join("\n"),
            Command::Quit => {}
            Command::ListGames => {
                text = engine
                    .games()
                    .descriptions()
                    .filter_map(|it| it.gtp.clone())
                    .collect::<Vec<_>>()
                    .join("\n");
            }
            Command::SetGame(name) => self.start(empty_board(engine, Some(name))?, engine)?,
            Command::BoardSize(size) => {
                let is_known =
                    engine.games().look_up(&format!("{}:{size}", self.record.family)).is_ok();
                ensure!(is_known, "unacceptable size");
                self.start(Record { size: size as u8, ..self.record.cleared() }, engine)?;
            }
            Command::Clear => self.start(self.record.cleared(), engine)?,
            Command::Komi(komi) => self.adopt(Record { komi, ..self.record.clone() }, engine)?,
            Command::Play(stone) => {
                self.play(stone, engine).map_err(|_| anyhow!("illegal move"))?
            }
            Command::Undo => {
                let record = &mut self.record;
                ensure!(record.stones.len() > record.fixed, "cannot undo");
                record.turn = record.stones.pop().map(|(side, _)| side);
                record.catch_up(&mut self.snapshots, engine)?;
            }
            Command::Show => text = format!("\n{}", engine.position()?.diagram().join("\n")),
            Command::Handicap(count, free) => {
                let vertices = handicap_stones(self.record.size, count, free)?;
                self.set_handicap(&vertices, engine)?;
                text = names(&vertices);
            }
            Command::SetHandicap(vertices) => {
                let vertices: Option<Vec<_>> = vertices.into_iter().collect();
                self.set_handicap(
                    &vertices.filter(|list| list.len() > 1).context("bad vertex list")?,
                    engine,
                )?;
            }
            Command::Rules(name) => {
                let ruleset = Ruleset::from_name(name).context("unknown rules")?;
                self.adopt(Record { ruleset, ..self.record.clone() }, engine)?;
            }
            Command::TimeSettings(clocks) => self.clocks = clocks,
            Command::TimeLeft(side, time, stones) => self.clocks.set(side, time, stones),
            Command::Nodes(nodes) => self.nodes = Some(nodes).filter(|&nodes| nodes > 0),
            Command::Score => {
                text = match engine.position()?.judge().context("cannot score")?.half_points {
                    0 => "0".into(),
                    lead => format!(
                        "{}+{}",
                        if lead > 0 { "B" } else { "W" },
                        f64::from(lead.abs()) / 2.0
                    ),
                };
            }
            Command::Status(wanted) => {
                let position = engine.position()?;
                let mut chains = position.judge().context("cannot score")?.chains;
                chains.retain(|&(fate, _)| fate == wanted);
                let line = |(_, stones): &(_, Vec<_>)| {
                    position.name_each(stones, engine.style()).join(" ")
                };
                text = chains.iter().map(line).collect::<Vec<_>>().join("\n");
            }
            Command::Load(path, end) => {
                ensure!(
                    engine.description().record == RecordFormat::Sgf,
                    "cannot load file: this game has no SGF"
                );
                self.load(&path, end, engine).context("cannot load file")?;
            }
            Command::Print(path) => {
                ensure!(engine.description().record == RecordFormat::Sgf, "this game has no SGF");
                match path {
                    None => text += self.record.to_sgf()?.trim_end(),
                    Some(path) => save(&path, &self.record).context("cannot write file")?,
                }
            }
            Command::Think(purpose, side, analysis) => {
                return self.think(purpose, side, analysis, engine);
            }
        }
        Ok(Reply::Text(text))
    }

    /// Makes `record` the game, or else leaves the game as it was.
    fn adopt(&mut self, record: Record, engine: &mut Engine) -> Result<()> {
        let restore = |engine| drop(self.record.replay(engine).expect("it was accepted before"));
        self.snapshots = record.replay(engine).inspect_err(|_| restore(engine))?;
        self.record = record;
        Ok(())
    }

    /// Loads the file's game up to just before move number `end`.
    fn load(&mut self, path: &Path, end: Option<usize>, engine: &mut Engine) -> Result<()> {
        let mut reader = Reader::open(path)?;
        reader.most_moves = end.map_or(usize::MAX, |end| end.saturating_sub(1));
        self.adopt(self.record.load(reader, engine)?, engine)
    }

    fn start(&mut self, record: Record, engine: &mut Engine) -> Result<()> {
        self.clocks.reset();
        self.adopt(record, engine)
    }

    fn set_handicap(&mut self, vertices: &[Cell], engine: &mut Engine) -> Result<()> {
        ensure!(self.record.stones.iter().all(|(_, vertex)| vertex.is_none()), "board not empty");
        self.adopt(self.record.with_handicap(vertices), engine)
            .map_err(|_| anyhow!("bad vertex list"))
    }

    fn play(&mut self, stone: Stone, engine: &mut Engine) -> Result<()> {
        // The stone must be legal without a change of turn, which the record then forgets.
        let record = &mut self.record;
        let turn = record.turn.take();
        record.stones.push(stone);
        record.catch_up(&mut self.snapshots, engine).inspect_err(|_| {
            record.stones.pop();
            record.turn = turn;
        })
    }

    fn think(
        &mut self,
        purpose: Purpose,
        side: Option<Side>,
        analysis: Option<Analysis>,
        engine: &Engine,
    ) -> Result<Reply> {
        let position = engine.position()?;
        let side = side.unwrap_or(position.side_to_move());
        let position = position.with_turn(side);
        // In Othello a side may be asked although it has had to pass, or the game is over.
        let has_no_move = position.outcome().is_some() || position.side_to_move() != side;
        if has_no_move && analysis.is_none() {
            return Ok(Reply::Text("pass".into()));
        }
        let limits = match (purpose, self.nodes) {
            (Purpose::Analyse, _) if self.batch => {
                bail!("only more input would end it, and --batch reads none")
            }
            (Purpose::Analyse, _) => Limits { infinite: true, ..Limits::default() },
            (_, Some(nodes)) => Limits { nodes: Some(nodes), ..Limits::default() },
            (_, None) => self.clocks.limits(side),
        };
        let mut task = engine.task(limits, Vec::new())?;
        task.position = position;
        if purpose == Purpose::Analyse {
            task.request.settings = task.request.settings.at_full_strength();
        }
        if purpose == Purpose::CleanUp
            && let Some(moves) = cleaning_moves(&*task.position)
        {
            task.request.search_moves = moves;
            // By territory, the count would charge for the captures that are now asked for.
            task.position = task.position.with_ruleset(Ruleset::Area);
        }
        if let Some(analysis) = &analysis {
            analysis.prepare(&mut task, &*engine.start());
            task.request.network = engine.network_for(Algorithm::Mcts);
            task.request.settings.report_interval.take_if(|_| self.batch);
        }
        (self.purpose, self.analysis) = (purpose, analysis);
        Ok(Reply::Search(task.into()))
    }

    /// The move to give: a vertex, `pass` or `resign`.
    fn decide(&self, task: &Task, answer: &Result<Answer>, engine: &Engine) -> String {
        let report = answer
            .as_ref()
            .inspect_err(|error| log::error!("{error:#}"))
            .ok()
            .map(|answer| &answer.report);
        let best = report
            .and_then(|report| report.lines[0].moves.first().copied())
            .or_else(|| task.fallback());
        if self.purpose != Purpose::CleanUp
            && report.is_some_and(|report| task.position.resigns(report, engine.resigns_below()))
        {
            return "resign".into();
        }
        let name = task.position.name_each(best.as_slice(), engine.style()).concat();
        Cell::from_gtp(&name).map_or("pass".into(), Cell::gtp_name)
    }
}

impl Dialect for Gtp {
    fn urgency(&self, _: &Line) -> Option<Urgent> {
        None
    }

    fn yields_to_any_input(&self) -> bool {
        true
    }

    fn execute(&mut self, line: &Line, engine: &mut Engine, out: &mut Output) -> Next {
        let text = parse::clean(&line.text);
        let (id, name, arguments) = parse::split(&text);
        if id.is_empty() && name.is_empty() {
            return Next::Listen;
        }
        self.id = id.into();
        let command = match line.flaw.filter(|_| !line.text.contains('#')) {
            Some(flaw) => Err(flaw.error(&line.text)),
            None => parse::command(name, arguments),
        };
        let quits = matches!(command, Ok(Command::Quit));
        match command.and_then(|command| self.obey(command, engine)) {
            Ok(Reply::Text(text)) => out.line(format_args!("={id} {text}\n")),
            Ok(Reply::Search(task)) => {
                if self.analysis.is_some() {
                    out.line(format_args!("={id}"));
                }
                return Next::Start(Work::Search(task.into()));
            }
            Err(error) => {
                out.line(format_args!("?{id} {}\n", format!("{error:#}").replace('\n', " ")))
            }
        }
        if quits { Next::Quit } else { Next::Listen }
    }

    fn progress(&mut self, task: &Task, report: &Report, engine: &Engine, out: &mut Output) {
        if let Some(line) =
            self.analysis.as_ref().and_then(|it| it.describe(task, report, engine.style()))
        {
            out.line(line);
        }
    }

    fn finish(&mut self, task: &Task, done: Done, engine: &mut Engine, out: &mut Output) {
        let Done::Search(answer) = done else { unreachable!("GTP has no perft") };
        if let Ok(answer) = &answer {
            self.progress(task, &answer.report, engine, out);
        }
        if self.purpose == Purpose::Analyse {
            return out.line("");
        }
        let (side, choice) = (task.position.side_to_move(), self.decide(task, &answer, engine));
        if self.purpose != Purpose::Suggest
            && choice != "resign"
            && task.position.outcome().is_none()
        {
            self.clocks.charge(side, answer.map_or(Duration::ZERO, |answer| answer.report.elapsed));
            if let Err(error) = self.play((side, Cell::from_gtp(&choice)), engine) {
                self.complain(&error, out);
            }
        }
        match self.analysis {
            Some(_) => out.line(format_args!("play {choice}\n")),
            None => out.line(format_args!("={} {choice}\n", self.id)),
        }
    }

    /// GTP has no room for a reply that nothing asked for.
    fn complain(&mut self, error: &anyhow::Error, _: &mut Output) {
        log::error!("{error:#}");
    }
}
