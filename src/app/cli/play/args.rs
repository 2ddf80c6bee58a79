//! The arguments of `plyad play`.

use std::path::PathBuf;

use clap::ValueEnum;
use clap::builder::TypedValueParser;

use super::phrases::Language;
use crate::app::cli::clocks::TimeControl;
use crate::app::cli::{Options, algorithms, any_text};
use crate::app::client::Launch;
use crate::search::LEVELS;
use crate::text::is_same_option;

const EXAMPLES: &str = "\
Examples:
  plyad play                                    tic-tac-toe
  plyad play connect4 --level easy --first engine
  plyad play chess --two-players --tc 300+2
  plyad play go:13 --handicap 4
  plyad play gomoku --watch alphabeta mcts
  plyad play --load game.pgn --lang ko";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The game: tictactoe, connect4, gomoku, othello, chess, go:9, mnk:5x5x4 and so on
    #[arg(value_name = "G", default_value = "tictactoe")]
    pub game: String,
    /// How the engine searches
    #[arg(long, value_name = "A", value_parser = algorithms())]
    pub algorithm: Option<String>,
    /// How well the engine plays [default: perfect]
    #[arg(long)]
    pub level: Option<Level>,
    /// Who starts
    #[arg(long, default_value = "human")]
    pub first: Player,
    /// Two people play each other
    #[arg(long, conflicts_with_all = ["first", "level"])]
    pub two_players: bool,
    /// Watch two algorithms play each other
    #[arg(long, num_args = 2, value_names = ["A", "B"], value_parser = algorithms(),
        conflicts_with_all = ["first", "two_players", "algorithm"], action = clap::ArgAction::Set)]
    pub watch: Vec<String>,
    /// Start from a FEN, or after these moves
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    pub position: Option<String>,
    /// In Go, Black begins with N stones, and the komi is 0.5
    #[arg(long, value_name = "N", conflicts_with_all = ["position", "load"], value_parser = clap::value_parser!(u8).range(2..))]
    pub handicap: Option<u8>,
    /// Go on with a saved game, a PGN or an SGF
    #[arg(long, value_name = "FILE", conflicts_with_all = ["game", "position", "first"])]
    pub load: Option<PathBuf>,
    /// The seed of the engine's random choices [default: a new one each time]
    #[arg(long, value_name = "N")]
    pub seed: Option<u32>,
    /// The engine's time for a move, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    pub movetime: u32,
    /// The engine's nodes for a move, in place of a time. With --seed, a game then repeats exactly
    #[arg(long, value_name = "N", conflicts_with = "movetime")]
    pub nodes: Option<u32>,
    /// A clock for each side, in seconds: TIME, TIME+INCREMENT or MOVES/TIME
    #[arg(long, value_name = "CLOCK", conflicts_with = "nodes")]
    pub tc: Option<TimeControl>,
    /// The language of the messages [default: the locale's]
    #[arg(long)]
    lang: Option<Language>,
    /// The command that starts the engine [default: this program]
    #[arg(long, value_name = "CMD", value_parser = any_text().try_map(|it| it.parse::<Launch>()))]
    pub engine: Option<Launch>,
    #[command(flatten)]
    pub(super) options: Options,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Player {
    Human,
    Engine,
}

/// Each stands for one of [`LEVELS`].
#[derive(Clone, Copy, ValueEnum)]
pub enum Level {
    /// Rated 600 in chess
    Beginner,
    /// Rated 820
    Easy,
    /// Rated 1370
    Medium,
    /// Rated 2030
    Hard,
    /// Full strength
    Perfect,
}

impl Level {
    /// The options that set it. A rating would override it, so that is turned off.
    pub fn options(self) -> Vec<(&'static str, String)> {
        vec![
            ("UCI_LimitStrength", "false".into()),
            ("Skill Level", LEVELS[self as usize].skill.to_string()),
        ]
    }
}

impl Args {
    /// The value that `--option` gives.
    pub(super) fn option(&self, name: &str) -> Option<&str> {
        self.options.pairs.iter().rfind(|it| is_same_option(&it.0, name)).map(|it| &*it.1)
    }
    pub(super) fn language(&self) -> Language {
        let of_locale = || {
            let locale = sys_locale::get_locale()?;
            Language::from_str(locale.split(['-', '_']).next()?, true).ok()
        };
        self.lang.or_else(of_locale).unwrap_or(Language::En)
    }
}
