//! A game from outside the crate: `examples/nim.rs`, against Bouton's theorem.

use std::path::Path;
use std::time::Duration;

use plyad::{Algorithm, Outcome, Rules, Side, best_move};

use crate::driver::{ALGORITHMS, BINARY, run_program, scratch};

/// `cargo test` builds the examples, unless it is given a target such as `--test suite`.
fn nim(args: &[&str], input: &str) -> String {
    let name = format!("examples/nim{}", std::env::consts::EXE_SUFFIX);
    let result = run_program(Path::new(BINARY).with_file_name(name), args, input);
    assert_eq!((result.status, &*result.err), (0, ""));
    result.out
}

#[test]
fn the_solver_agrees_with_the_nim_sum() {
    let heaps: Vec<[u32; 3]> = (1..512).map(|n| [n / 64, n / 8 % 8, n % 8]).collect();
    let input: String = heaps.iter().map(|[a, b, c]| format!("{a}/{b}/{c} x\n")).collect();
    let out = nim(&["solve", "nim"], &input);
    let results: Vec<_> = out.lines().map(|row| row.split('\t').nth(1).unwrap()).collect();
    let expected: Vec<_> =
        heaps.iter().map(|[a, b, c]| if a ^ b ^ c == 0 { "loss" } else { "win" }).collect();
    assert_eq!(results, expected);
}

#[test]
fn every_algorithm_finds_the_only_winning_move() {
    for algorithm in ALGORITHMS {
        let args = ["--batch", "--game", "Nim", "--algorithm", algorithm];
        let out = nim(&args, "position fen 1/1/3 x\ngo nodes 5000\nquery fen");
        assert!(out.ends_with("bestmove c3\nresponse 1/1/3 x\n"), "{algorithm}: {out}");
    }
}

#[test]
fn a_long_game_has_a_table_for_its_end() {
    let nodes = |input: &str| {
        let out =
            nim(&["--batch", "--game", "nim"], &format!("{input}position fen 5/6/7 x\ngo solve"));
        out.rsplit(" nodes ").next().unwrap().split(' ').next().unwrap().parse::<u32>().unwrap()
    };
    assert!(nodes("position fen 99/99/99 x\ngo nodes 1\n") < 2 * nodes(""));
}

#[test]
fn it_can_be_played_and_drawn() {
    let out = nim(&["play", "nim", "--position", "0/1/2 x"], "c3\nc1\nb1\nc1\n");
    assert!(
        out.contains("c ||\n") && out.contains("no such move") && out.ends_with("You win.\n"),
        "{out}"
    );
    let file = scratch("nim.svg");
    nim(&["tree", "nim", "--output", &file], "");
    assert!(std::fs::read_to_string(file).unwrap().contains(">c |||||<"));
}

/// The players take one or two from a pile by turns, and whoever takes the last wins.
#[derive(Clone, Hash)]
struct Pile(u16, Side);

impl Rules for Pile {
    fn side_to_move(&self) -> Side {
        self.1
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.0 == 0).then_some(Outcome::Win(!self.1))
    }

    fn moves(&self, visit: impl FnMut(u16)) {
        (1..=self.0.min(2)).for_each(visit);
    }

    fn play(&mut self, mv: u16) {
        *self = Self(self.0 - mv, !self.1);
    }

    fn move_name(&self, mv: u16) -> String {
        mv.to_string()
    }

    fn fen(&self) -> String {
        self.0.to_string()
    }
}

#[test]
fn best_move_leaves_a_multiple_of_three() {
    for algorithm in [Algorithm::Auto, Algorithm::Minimax, Algorithm::AlphaBeta, Algorithm::Mcts] {
        let choice = |size| best_move(&Pile(size, Side::First), algorithm, Duration::from_secs(60));
        assert_eq!([0, 10, 11].map(choice), [None, Some(1), Some(2)], "{algorithm:?}");
    }
}
