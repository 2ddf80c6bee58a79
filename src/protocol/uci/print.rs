//! The replies of UCI, UGI and UAI.

use crate::game::OptionKind;
use std::fmt::Write;

use crate::engine::{AnyPosition, Declaration, Engine, Kind};
use crate::game::score::WIN;
use crate::game::{Move, Proof, Value};
use crate::protocol::Protocol;
use crate::protocol::output::Output;
use crate::search::{Answer, Goal, Report};

pub const HELP: &str = "\
uci | ugi                   introduce the engine and list its options
isready                     answer readyok
setoption name N [value V]  set an option; Game and Algorithm choose what is played and how
ucinewgame | uginewgame     start a new game
uai | uainewgame            uci and ucinewgame in UAI, which sets the game to ataxx
position startpos | fen F   set the position; add `moves ...` to play on from it
go                          search; limits: depth N, nodes N, movetime MS, mate N, infinite,
                            ponder, searchmoves ..., wtime, btime, winc, binc, movestogo, mayresign
go solve [wdl | margin]     prove the value of the position
go trace                    show each step of a textbook algorithm, as JSON
go review MOVE              appraise a move, as a review does
go perft N                  count the sequences of N moves
stop | ponderhit            end the search | start its clock
query Q                     Q is p1turn, gameover, result, verdict, lead, moves, names, cells,
                            fen, board, played, record, prisoners, count, view, game, games,
                            starts, levels or error
study JSON                  read, edit or save a game's tree
d                           show the board
eval                        give the evaluation, with no search
help                        show this list
quit                        exit";

pub fn declaration(Declaration { name, kind }: &Declaration) -> String {
    let details = match kind {
        Kind::Check(value, _) => format!("check default {value}"),
        Kind::Spin(value, [min, max], _) => format!("spin default {value} min {min} max {max}"),
        Kind::Combo(index, choices, _) => {
            format!("combo default {} var {}", choices[*index], choices.join(" var "))
        }
        Kind::Text(value, _) if value.is_empty() => "string default <empty>".into(),
        Kind::Text(value, _) => format!("string default {value}"),
        Kind::Button(_) => "button".into(),
        Kind::Rule(option, value) => match &option.kind {
            OptionKind::Check => format!("check default {value}"),
            OptionKind::Spin { min, max } => format!("spin default {value} min {min} max {max}"),
            OptionKind::Combo { choices } => {
                format!("combo default {value} var {}", choices.join(" var "))
            }
        },
        #[cfg(feature = "tune")]
        Kind::Tunable(it) => {
            format!("spin default {} min {} max {}", it.get(), it.range[0], it.range[1])
        }
    };
    format!("option name {name} type {details}")
}

/// What `go solve` proved.
pub fn verdict(answer: &Answer, goal: Goal) -> String {
    let (bounds, margin) = (answer.bounds, answer.margin);
    let with_plies = |proof| match proof {
        Proof::Win(plies) => format!("win {plies}"),
        Proof::Draw => "draw".into(),
        Proof::Loss(plies) => format!("loss {plies}"),
    };
    match (goal, bounds.result(), bounds.exact()) {
        (Goal::SolveMargin, ..) if margin.low == margin.high => {
            format!("solved margin {:+}", margin.low)
        }
        (Goal::SolveMargin, ..) => {
            unsolved([margin.low, margin.high], |it| Some(format!("margin {it:+}")))
        }
        (Goal::SolveWdl, Some(proof), _) => format!("solved {}", proof.word()),
        (_, _, Some(proof)) => format!("solved {}", with_plies(proof)),
        _ => unsolved([bounds.low, bounds.high], |it| Proof::from_score(it).map(with_plies)),
    }
}

/// The bounds that are known.
fn unsolved(bounds: [i32; 2], name: impl Fn(i32) -> Option<String>) -> String {
    let bound = |(word, score): (&str, i32)| {
        Some(format!(" {word} {}", name(score).filter(|_| score.abs() < WIN - 1)?))
    };
    format!(
        "unsolved{}",
        ["atleast", "atmost"].into_iter().zip(bounds).filter_map(bound).collect::<String>()
    )
}

/// Prints the count after each move and their sum, unless the perft was stopped.
pub fn perft(
    counts: Option<Vec<(Move, u64)>>,
    protocol: Protocol,
    position: &AnyPosition,
    engine: &Engine,
    out: &mut Output,
) {
    let Some(counts) = counts else { return out.line("info string perft stopped") };
    for &(mv, count) in &counts {
        let name = protocol.write_moves(&position.move_name(mv, engine.style()));
        out.line(format_args!("{name}: {count}"));
    }
    out.line(format_args!(
        "Nodes searched: {}",
        counts.iter().map(|(_, count)| count).sum::<u64>()
    ));
}

/// How `info` lines are written.
#[derive(Clone, Copy)]
pub struct Printer {
    pub protocol: Protocol,
    /// Whether to leave out what depends on time.
    pub batch: bool,
}

impl Printer {
    /// Prints an `info` line for each line of the report.
    pub(super) fn info(
        &self,
        report: &Report,
        position: &AnyPosition,
        engine: &Engine,
        out: &mut Output,
    ) {
        let Report { depth, seldepth, nodes, elapsed, lines, .. } = report;
        if let Some((mv, number)) = report.current_move {
            let name = self.protocol.write_moves(&position.move_name(mv, engine.style()));
            return out.line(format_args!("info currmove {name} currmovenumber {number}"));
        }
        for (line, rank) in lines.iter().zip(1..) {
            let mut score = self.score(line.value);
            if line.moves.is_empty() {
                return out.line(format_args!("info depth 0 score {score}"));
            }
            if engine.shows_wdl() {
                let [win, draw, loss] = line.value.chances(report.win_curve(engine.win_curve()));
                score += &format!(" wdl {win} {draw} {loss}");
            }
            let mut text = format!(
                "info depth {depth} seldepth {seldepth} multipv {rank} score {score} nodes {nodes}"
            );
            if !self.batch {
                let nps = u128::from(*nodes) * 1_000_000 / elapsed.as_micros().max(1);
                write!(text, " time {} nps {nps}", elapsed.as_millis()).expect("a string takes it");
            }
            let counts = [
                ("hashfull", report.table_fill.filter(|_| !self.batch).map(u64::from)),
                ("tbhits", report.tablebase_hits),
                ("visits", report.visits.get(rank - 1).copied().filter(|_| engine.shows_visits())),
            ];
            text.extend(counts.iter().filter_map(|&(name, it)| Some(format!(" {name} {}", it?))));
            out.line(format_args!(
                "{text} pv {}",
                self.protocol
                    .write_moves(&position.name_line(&line.moves, engine.style()).join(" "))
            ));
        }
        if let Some((forecast, best)) = report.forecast.as_ref().zip(report.prospect())
            && engine.shows_ownership()
            && position.prisoners().is_some()
        {
            let cells = String::from_iter(forecast.ownership.iter().map(|it| format!(" {it:.2}")));
            out.line(format_args!("info string lead {:.1} ownership{cells}", best.lead));
        }
    }

    fn score(&self, value: Value) -> String {
        match value.mate_plies() {
            Some(plies) if self.protocol == Protocol::Ugi => format!("mate {plies}"),
            _ => value.to_string(),
        }
    }
}
