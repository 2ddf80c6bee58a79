//! The arguments of `plyad match`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};

use super::control::{Control, TimeControl};
use crate::cli::{Options, name_and_value};
use crate::engine::algorithm_names;
use crate::protocol::Protocol;

const EXAMPLES: &str = "\
Examples:
  plyad match connect4 mcts alphabeta
  plyad match chess auto stockfish --tc 4+0.04 --games 200 --openings book.epd
  plyad match chess ./new ./old --tc 1+0.01 --sprt 0,10 --concurrency 2";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Call {
    /// The game, such as chess, mnk:5x5x4 or connect4
    #[arg(value_name = "G")]
    pub game: String,
    /// The first engine: the name of an algorithm, or a command
    engine1: String,
    /// The second engine
    engine2: String,
    /// The number of games [default: 100, or with --sprt 100000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// The clocks, in seconds: TIME, TIME+INCREMENT or MOVES/TIME
    #[arg(long, value_name = "CLOCK", group = "control")]
    tc: Option<TimeControl>,
    /// The milliseconds for each move [default: 100, or against a GTP program 1000]
    #[arg(long, value_name = "MS", group = "control")]
    movetime: Option<u32>,
    /// The nodes for each move
    #[arg(long, value_name = "N", group = "control")]
    nodes: Option<u64>,
    /// The milliseconds by which a move may be late [default: 50 on a clock, 500 for --movetime, 60000 for --nodes]
    #[arg(long, value_name = "MS")]
    pub margin: Option<u32>,
    /// A file of positions to start from, one a line, as `plyad solve` reads them or as Gomocup's offsets
    #[arg(long, value_name = "FILE")]
    pub openings: Option<PathBuf>,
    /// The random moves to start with [default: 4, or with --openings 0]
    #[arg(long, value_name = "N")]
    pub random_plies: Option<u8>,
    /// The seed of the random moves
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u32,
    /// The number of games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..))]
    pub concurrency: u8,
    /// Stop once it is 95% sure whether the first engine leads by LOW or by HIGH Elo
    #[arg(long, value_name = "LOW,HIGH", value_parser = hypotheses, allow_hyphen_values = true)]
    pub sprt: Option<[f64; 2]>,
    /// Call a game once both engines have agreed for three moves on a lead of this size
    #[arg(long, value_name = "CP", value_parser = value_parser!(i32).range(1..))]
    pub resign: Option<i32>,
    /// Call a draw once, after move 40, both have scored within this for five moves
    #[arg(long, value_name = "CP", value_parser = value_parser!(i32).range(0..))]
    pub draw: Option<i32>,
    /// The file to add the games to [default: plyad-match.pgn for chess, .sgf for Go, else .txt]
    #[arg(long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
    /// Set an option of the first engine only
    #[arg(long, value_name = "NAME=VALUE", value_parser = name_and_value)]
    option1: Vec<(String, String)>,
    /// Set an option of the second engine only
    #[arg(long, value_name = "NAME=VALUE", value_parser = name_and_value)]
    option2: Vec<(String, String)>,
    /// What the first engine speaks [default: uci, or pbrain if it is named pbrain-...]
    #[arg(long, value_name = "PROTOCOL")]
    protocol1: Option<Protocol>,
    /// What the second engine speaks
    #[arg(long, value_name = "PROTOCOL")]
    protocol2: Option<Protocol>,
}

/// One engine's part of the call.
pub struct Entrant<'a> {
    pub engine: &'a str,
    pub protocol: Protocol,
    pub shared_options: &'a [(String, String)],
    pub own_options: &'a [(String, String)],
}

impl Entrant<'_> {
    /// Whether it is one of Plyad's algorithms, and not a command.
    pub fn is_algorithm(&self) -> bool {
        algorithm_names().iter().any(|name| name.eq_ignore_ascii_case(self.engine))
    }
}

fn hypotheses(text: &str) -> Result<[f64; 2]> {
    let (low, high) = text.split_once(',').context("expected LOW,HIGH, such as 0,10")?;
    let [low, high]: [f64; 2] = [low.trim().parse()?, high.trim().parse()?];
    ensure!(-1000.0 <= low && low < high && high <= 1000.0, "expected -1000 <= LOW < HIGH <= 1000");
    Ok([low, high])
}

impl Call {
    pub(super) fn entrant(&self, index: usize) -> Entrant<'_> {
        let (engine, protocol, own_options) = match index {
            0 => (&self.engine1, self.protocol1, &self.option1),
            _ => (&self.engine2, self.protocol2, &self.option2),
        };
        let is_pbrain = engine.split(['/', '\\']).any(|part| part.starts_with("pbrain-"))
            && self.gomoku_rule().is_some();
        let protocol = protocol.unwrap_or(if is_pbrain { Protocol::Pbrain } else { Protocol::Uci });
        Entrant { engine, protocol, shared_options: &self.options.pairs, own_options }
    }

    pub(super) fn games(&self) -> usize {
        self.games.unwrap_or(if self.sprt.is_some() { 100_000 } else { 100 }) as usize
    }

    pub(super) fn control(&self) -> Control {
        let is_gtp_program = |it: Entrant| it.protocol == Protocol::Gtp && !it.is_algorithm();
        let usual =
            if (0..2).map(|index| self.entrant(index)).any(is_gtp_program) { 1000 } else { 100 };
        let movetime = Control::MoveTime(self.movetime.unwrap_or(usual));
        self.tc.map(Control::Clock).or(self.nodes.map(Control::Nodes)).unwrap_or(movetime)
    }

    /// Chess is what engines play unless told otherwise, and its games are saved as PGN.
    pub(super) fn is_chess(&self) -> bool {
        self.game.eq_ignore_ascii_case("chess")
    }

    /// The board's size, if the game is Go, which GTP and SGF need to know.
    pub(super) fn go_size(&self) -> Option<u8> {
        let (family, size) = self.game.split_once(':').unwrap_or((&self.game, "19"));
        size.parse().ok().filter(|_| family.eq_ignore_ascii_case("go"))
    }

    /// The number of pbrain's rule, if the game is gomoku.
    pub(super) fn gomoku_rule(&self) -> Option<usize> {
        let family = self.game.split(':').next()?;
        ["gomokufreestyle", "gomoku"].iter().position(|name| name.eq_ignore_ascii_case(family))
    }

    /// The board's width and height, if the game is gomoku or `mnk`.
    pub(super) fn row_board(&self) -> Option<[u8; 2]> {
        let (family, sizes) = self.game.split_once(':').unwrap_or((&self.game, "15"));
        let mut sizes = sizes.split(['x', 'X']).map(|size| size.parse().ok());
        let width = sizes.next()??;
        let is_row_game = self.gomoku_rule().is_some() || family.eq_ignore_ascii_case("mnk");
        is_row_game.then_some([width, sizes.next().unwrap_or(Some(width))?])
    }

    /// Whether an engine can be told of a position only by its moves.
    pub(super) fn needs_moves(&self) -> bool {
        self.go_size().is_some() || (0..2).any(|it| self.entrant(it).protocol == Protocol::Pbrain)
    }

    pub(super) fn komi(&self) -> &str {
        let given = self.options.pairs.iter().rfind(|(name, _)| name.eq_ignore_ascii_case("Komi"));
        given.map_or("7.5", |(_, value)| value)
    }

    pub(super) fn is_chess960(&self) -> bool {
        let is_on = |(name, value): &(String, String)| {
            name.eq_ignore_ascii_case("UCI_Chess960") && value.eq_ignore_ascii_case("true")
        };
        self.options.pairs.iter().any(is_on)
    }
}
