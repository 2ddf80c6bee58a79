//! GTP 2, with the commands of KGS, Leela Zero and KataGo.

mod analysis;
mod clock;
mod history;
mod parse;
mod snapshots;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::dialect::{Dialect, Done, Next, Urgent, Work};
use super::input::Line;
use super::output::Output;
use crate::engine::{AnyPosition, Engine, Task};
use crate::game::grid::Size;
use crate::game::{BoardView, Cell, Description, Fate, Move, Outcome, Side, Style};
use crate::games::{Ruleset, points};
use crate::network::Network;
use crate::records::{Format, Reader, handicap_stones, is_replaceable, sized_name};
use crate::search::{Algorithm, Answer, Limits, Report, glance};
use analysis::Analysis;
use clock::Clocks;
use history::History;
use parse::{COMMANDS, Command, Purpose};
use snapshots::{Snapshots, Stone};

pub struct Gtp {
    batch: bool,
    history: History,
    snapshots: Snapshots,
    clocks: Clocks,
    /// The limit of `plyad-nodes`, which takes the place of the clocks.
    nodes: Option<u64>,
    /// The id of the command in hand.
    id: String,
    /// What the last search was for.
    purpose: Purpose,
    /// How that search reports its progress, if it does.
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

/// Replaces only an empty file, or an SGF of one game with no notes and no other players.
fn save(path: &Path, history: &History, engine: &Engine) -> Result<()> {
    if std::fs::metadata(path).is_ok_and(|it| it.len() > 0 || !it.is_file()) {
        let is_sgf = Reader::open(path, engine.games())?.format() == Some(Format::Sgf);
        ensure!(is_sgf, "it holds no game in SGF, so it is kept");
        ensure!(
            is_replaceable(path, engine.games(), None, &history.players())?,
            "it holds notes or other games, so it is kept"
        );
    }
    crate::platform::files::replace(path, history.to_sgf(engine)?.as_bytes())
}

/// The empty board of the game that GTP calls `name`, or of the first that it has a name for.
pub(super) fn empty_board(engine: &Engine, name: Option<&str>) -> Result<History> {
    let is_wanted = |it: &&Description| {
        it.gtp.as_ref().is_some_and(|own| name.is_none_or(|name| name.eq_ignore_ascii_case(own)))
    };
    let present = is_wanted(&engine.description()).then(|| engine.game());
    let others = engine.games().descriptions().filter(is_wanted).map(|it| &*it.family);
    let mut names = present.into_iter().chain(others);
    names.find_map(|name| History::new(engine, name).ok()).context("unsupported game")
}

/// The reply to `final_score`. A game that is not counted has only its winner.
fn final_score(position: &AnyPosition, engine: &Engine) -> Option<String> {
    let lead = engine.judge(position).map(|it| it.half_points);
    let margin = lead.map_or(String::new(), |it| points(it.abs()));
    Some(match lead.map(Outcome::of_lead).or_else(|| position.outcome())? {
        Outcome::Win(side) => format!("{}+{margin}", ["B", "W"][side.index()]),
        Outcome::Draw => "0".into(),
    })
}

/// A position of Go whose client has named no rules, as Sabaki and gtp2ogs do not. People leave dead stones on
/// the board. It is counted by area, unless its end is near and a count by territory wins, so that no
/// needless move throws that win away. That count has the bare `komi`, with no points for a handicap.
fn under_likely_rules(
    position: &AnyPosition,
    komi: i32,
    network: Option<&Network>,
) -> Arc<AnyPosition> {
    let japanese = position.with_ruleset(Ruleset::Japanese).with_komi(komi);
    let owners = glance(position.game(), network).map(|it| it.ownership);
    let wins = japanese.game().ending(owners.as_deref()).is_some_and(|it| !it.is_lost);
    if wins { japanese } else { position.with_ruleset(Ruleset::Chinese) }
}

/// The moves that may be played in the clean-up: no pass, while a dead stone can be approached.
fn cleaning_moves(position: &AnyPosition, engine: &Engine) -> Option<Vec<Move>> {
    let (board, is_first) = (position.board()?, position.side_to_move() == Side::First);
    let dead = engine
        .judge(position)?
        .chains
        .into_iter()
        .filter(|it| it.0 == Fate::Dead)
        .flat_map(|it| it.1);
    let is_theirs = |&cell: &Cell| BoardView::is_firsts(board.cells[board.index(cell)]) != is_first;
    let prey = Vec::from_iter(dead.filter_map(|mv| position.cell_of(mv)).filter(is_theirs));
    let (moves, cells): (Vec<_>, Vec<_>) =
        position.moves().into_iter().filter_map(|mv| Some((mv, position.cell_of(mv)?))).unzip();
    let touches = |a: &Cell| prey.iter().any(|b| a.x.abs_diff(b.x) + a.y.abs_diff(b.y) == 1);
    cells.iter().any(touches).then_some(moves)
}

impl Gtp {
    /// Keeps the engine's game and board, if GTP has a name for it. `None` if it has a name for no game.
    pub fn new(engine: &mut Engine, batch: bool) -> Option<Self> {
        let history = empty_board(engine, None).ok()?;
        let snapshots = history.replay(engine).ok()?;
        Some(Self {
            batch,
            history,
            snapshots,
            clocks: Clocks::default(),
            nodes: None,
            id: String::new(),
            purpose: Purpose::Play,
            analysis: None,
        })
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
            Command::HexGuiMenu => {
                // HexGui names no game, but only it asks this, and before it sets up the board.
                if !self.history.vertices.is_hex {
                    self.start(empty_board(engine, Some("Hex"))?, engine)?;
                }
                text += "string/Show Board/showboard\nstring/Winner/final_score";
            }
            Command::BoardSize(width, height) => {
                let resized = || {
                    let [width, height] = [width, height.unwrap_or(width)].map(u8::try_from);
                    let size = Size { width: width.ok()?, height: height.ok()? };
                    History::new(engine, &sized_name(engine.games(), &self.history.family, size))
                        .ok()
                };
                self.start(resized().context("unacceptable size")?, engine)?;
            }
            Command::Clear => self.start(self.history.cleared(), engine)?,
            Command::Komi(komi) => self.adopt(History { komi, ..self.history.clone() }, engine)?,
            Command::Play(side, word) => {
                let (vertices, position) = (&self.history.vertices, engine.position()?);
                let is_legal = || {
                    let names = position.name_each(&position.moves(), Style::default());
                    names.iter().any(|name| vertices.write(name).eq_ignore_ascii_case(word))
                };
                ensure!(vertices.is_well_formed(word) || is_legal(), "syntax error");
                self.play((side, vertices.read(word)), engine)
                    .map_err(|_| anyhow!("illegal move"))?
            }
            Command::Undo => {
                let history = &mut self.history;
                ensure!(history.stones.len() > history.fixed, "cannot undo");
                history.turn = history.stones.pop().map(|(side, _)| side);
                history.catch_up(&mut self.snapshots, engine)?;
            }
            Command::Show => text = format!("\n{}", engine.position()?.diagram().join("\n")),
            Command::Handicap(count, free) => {
                let Size { width, height } = self.history.size();
                let cells = handicap_stones(width.min(height).min(25), count, free)?;
                let vertices = Vec::from_iter(cells.into_iter().map(Cell::gtp_name));
                self.set_handicap(&vertices, engine)?;
                text = vertices.join(" ");
            }
            Command::SetHandicap(words) => {
                let vertices = &self.history.vertices;
                ensure!(words.iter().all(|it| vertices.is_well_formed(it)), "syntax error");
                let has_pass = words.iter().any(|it| it.eq_ignore_ascii_case("pass"));
                ensure!(words.len() > 1 && !has_pass, "bad vertex list");
                self.set_handicap(&Vec::from_iter(words.into_iter().map(String::from)), engine)?;
            }
            Command::Rules(name) => {
                let ruleset = Some(Ruleset::from_name(name).context("unknown rules")?);
                self.adopt(History { ruleset, ..self.history.clone() }, engine)?;
            }
            Command::TimeSettings(clocks) => self.clocks = clocks,
            Command::TimeLeft(side, time, stones) => self.clocks.set(side, time, stones),
            Command::Nodes(nodes) => self.nodes = Some(nodes).filter(|&nodes| nodes > 0),
            Command::Score => {
                text = final_score(engine.position()?, engine).context("cannot score")?
            }
            Command::Status(wanted) => {
                let position = engine.position()?;
                let mut chains = engine.judge(position).context("cannot score")?.chains;
                chains.retain(|&(fate, _)| fate == wanted);
                let line = |(_, stones): &(_, Vec<_>)| {
                    position.name_each(stones, engine.style()).join(" ")
                };
                text = chains.iter().map(line).collect::<Vec<_>>().join("\n");
            }
            Command::Load(path, end) => {
                ensure!(
                    engine.description().sgf_game.is_some(),
                    "cannot load file: this game has no SGF"
                );
                self.load(&path, end, engine).context("cannot load file")?;
            }
            Command::Print(path) => {
                ensure!(engine.description().sgf_game.is_some(), "this game has no SGF");
                match path {
                    None => text += self.history.to_sgf(engine)?.trim_end(),
                    Some(path) => {
                        save(&path, &self.history, engine).context("cannot write file")?
                    }
                }
            }
            Command::Think(purpose, side, analysis) => {
                return self.think(purpose, side, analysis, engine);
            }
        }
        Ok(Reply::Text(text))
    }

    /// Makes `history` the game, or else leaves the game as it was.
    fn adopt(&mut self, history: History, engine: &mut Engine) -> Result<()> {
        let restore = |engine| drop(self.history.replay(engine).expect("it was accepted before"));
        self.snapshots = history.replay(engine).inspect_err(|_| restore(engine))?;
        self.history = history;
        Ok(())
    }

    /// Loads the file's game up to just before move number `end`.
    fn load(&mut self, path: &Path, end: Option<usize>, engine: &mut Engine) -> Result<()> {
        let mut reader = Reader::open(path, engine.games())?;
        reader.most_moves = end.map_or(usize::MAX, |end| end.saturating_sub(1));
        self.adopt(self.history.load(reader, engine)?, engine)
    }

    fn start(&mut self, history: History, engine: &mut Engine) -> Result<()> {
        self.clocks.reset();
        self.adopt(history, engine)
    }

    fn set_handicap(&mut self, vertices: &[String], engine: &mut Engine) -> Result<()> {
        ensure!(self.history.stones.iter().all(|(_, name)| name == "pass"), "board not empty");
        self.adopt(self.history.with_handicap(vertices), engine)
            .map_err(|_| anyhow!("bad vertex list"))
    }

    fn play(&mut self, stone: Stone, engine: &mut Engine) -> Result<()> {
        // The stone must be legal without a change of turn, which the history then forgets.
        let history = &mut self.history;
        let turn = history.turn.take();
        history.stones.push(stone);
        history.catch_up(&mut self.snapshots, engine).inspect_err(|_| {
            history.stones.pop();
            history.turn = turn;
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
            // Hex has no pass, and its programs resign once the game is over.
            return Ok(Reply::Text(
                if self.history.vertices.is_hex { "resign" } else { "pass" }.into(),
            ));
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
        task.position = match self.history.ruleset {
            None if position.prisoners().is_some() => {
                under_likely_rules(&position, self.history.komi, task.request.network.as_deref())
            }
            _ => position,
        };
        if purpose == Purpose::Analyse {
            task.request.settings = task.request.settings.at_full_strength();
        }
        if purpose == Purpose::CleanUp
            && let Some(moves) = cleaning_moves(&task.position, engine)
        {
            task.request.search_moves = moves;
            // By territory, the count would charge for the captures that are now asked for.
            task.position = task.position.with_ruleset(Ruleset::Area);
        }
        if let Some(analysis) = &analysis {
            analysis.prepare(&mut task, &engine.start());
            task.request.network = engine.network_for(Algorithm::Mcts);
            task.request.settings.report_interval.take_if(|_| self.batch);
        }
        (self.purpose, self.analysis) = (purpose, analysis);
        Ok(Reply::Search(task.into()))
    }

    /// The game's name for the move to give, or `resign`.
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
        best.map_or("pass".into(), |mv| task.position.move_name(mv, Style::default()))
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

    fn progress(&mut self, task: &Task, report: &Report, _: &Engine, out: &mut Output) {
        if let Some(line) =
            self.analysis.as_ref().and_then(|it| it.describe(task, report, &self.history.vertices))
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
            if let Err(error) = self.play((side, choice.clone()), engine) {
                self.complain(&error, out);
            }
        }
        let choice = self.history.vertices.write(&choice);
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
