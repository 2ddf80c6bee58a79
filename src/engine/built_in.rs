//! The list of built-in games. Like the games, it uses only public items.

use crate::game::{Description, Look};
use crate::games::chess::{Polyglot, Syzygy};
use crate::games::othello::Othello;
use crate::games::{Chess, Connect4, Go, Gomoku, Mnk, Renju, Tree, ataxx, checkers, hex, janggi};
use crate::{Game, Start};

macro_rules! network {
    ($name:literal) => {
        include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/networks/", $name, ".safetensors"))
    };
}

/// The gomoku network serves both rule sets, and m,n,k on large boards.
static GOMOKU: &[u8] = network!("gomoku");

/// Every built-in game, in the order in which they are listed to users.
pub fn all() -> Vec<Game> {
    vec![
        chess(),
        tic_tac_toe(),
        mnk(),
        connect_four(),
        gomoku("gomoku", true),
        gomoku("gomokufreestyle", false),
        renju(),
        go(),
        othello(),
        ataxx::game().network(network!("ataxx")),
        hex::game().network(network!("hex")),
        checkers::game().network(network!("checkers")),
        janggi::game().network(network!("janggi")),
        typed_tree(),
    ]
}

pub fn chess() -> Game {
    let description = Description::new("chess")
        .look(Look::Pieces)
        .sides("White", "Black")
        .standard_option("UCI_Chess960")
        .pgn()
        .variant("chess");
    Game::new(description, Chess::new())
        .network(include_bytes!(env!("CHESS_NETWORK")))
        .book(Polyglot::open)
        .tablebase(Syzygy::open)
}

fn tic_tac_toe() -> Game {
    let description =
        Description::new("tictactoe").look(Look::Marks).sides("X", "O").variant("tictactoe");
    Game::with_sizes(description, |sizes| {
        Ok(sizes.is_empty().then_some(Start::new(Mnk::new(3, 3, 3)?)))
    })
}

fn mnk() -> Game {
    let description = Description::new("mnk")
        .sizes(":WxHxK", ["5x5x4", "7x7x5"])
        .look(Look::Marks)
        .sides("X", "O");
    let game = Game::with_sizes(description, |sizes| {
        Ok(match *sizes {
            // Five in a row on a board too large to solve is played by the stronger gomoku code.
            [width @ 9..=20, height @ 9..=20, 5] => {
                Some(Start::new(Gomoku::new(width, height, false)?))
            }
            [width, height, k] => Some(Start::new(Mnk::new(width, height, k)?)),
            _ => None,
        })
    });
    game.network(GOMOKU)
}

fn connect_four() -> Game {
    let description = Description::new("connect4")
        .alias("cfour")
        .sizes("[:WxH]", ["7x6", "8x7", "9x7"])
        .look(Look::Drops)
        .sides("Red", "Yellow")
        .variant("cfour");
    let game = Game::with_sizes(description, |sizes| {
        Ok(match *sizes {
            [] => Some(Start::new(Connect4::<u64>::new(7, 6)?)),
            [width @ ..8, height] => Some(Start::new(Connect4::<u64>::new(width, height)?)),
            [width, height] => Some(Start::new(Connect4::<u128>::new(width, height)?)),
            _ => None,
        })
    });
    game.network(network!("connect4")).network(network!("connect4-9x7"))
}

fn gomoku(name: &str, is_exact: bool) -> Game {
    let description =
        stones(name).sizes("[:N]", ["15", "20"]).variant(name).pbrain_rule(is_exact.into());
    let description = description.also_sgf(4);
    let description = if is_exact { description } else { description.sgf_rules("Freestyle") };
    let game = Game::with_sizes(description, move |sizes| {
        Ok(match *sizes {
            [] => Some(Start::new(Gomoku::new(15, 15, is_exact)?)),
            [width @ height] | [width, height] => {
                Some(Start::new(Gomoku::new(width, height, is_exact)?))
            }
            _ => None,
        })
    });
    game.network(GOMOKU)
}

fn renju() -> Game {
    let description =
        stones("renju").sizes("[:N]", ["15"]).pbrain_rule(4).also_sgf(4).sgf_rules("Renju");
    let game = Game::with_sizes(description, |sizes| {
        Ok(match *sizes {
            [] => Some(Start::new(Renju::renju(15, 15)?)),
            [width @ height] | [width, height] => Some(Start::new(Renju::renju(width, height)?)),
            _ => None,
        })
    });
    game.network(network!("renju"))
}

fn go() -> Game {
    let description = stones("go")
        .sizes("[:N]", ["19", "13", "9"])
        .standard_option("Komi")
        .standard_option("Rules")
        .sgf(1)
        .gtp("Go");
    Game::with_size(description, 19, Go::new).network(network!("go")).network(network!("go9"))
}

fn othello() -> Game {
    let description = stones("othello")
        .alias("reversi")
        .sizes("[:N]", ["8", "6", "4"])
        .look(Look::Discs)
        .also_sgf(2)
        .gtp("Othello");
    Game::with_size(description, 8, Othello::new)
        .network(network!("othello"))
        .network(network!("othello6"))
}

fn typed_tree() -> Game {
    let description =
        Description::new("tree").sizes(":TREE", []).look(Look::Tree).sides("MAX", "MIN");
    Game::with_parameter(description, |text| Ok(Some(Start::new(Tree::new(text.unwrap_or(""))?))))
}

fn stones(name: &str) -> Description {
    Description::new(name).look(Look::Stones).sides("Black", "White")
}
