//! Games from outside the crate: the examples, and the library's own calls.

use std::path::Path;
use std::time::Duration;

use plyad::{Algorithm, Limits, Outcome, Proof, Rules, Searcher, Side, best_move};

use crate::driver::{ALGORITHMS, BINARY, Dice, run_program, scratch};

/// `cargo test` builds the examples, unless it is given a target such as `--test suite`.
fn nim(args: &[&str], input: &str) -> String {
    example("nim", args, input)
}

fn example(name: &str, args: &[&str], input: &str) -> String {
    let name = format!("examples/{name}{}", std::env::consts::EXE_SUFFIX);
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

#[test]
fn kalah_has_extra_turns_and_a_margin() {
    let input = "position startpos moves 3\nquery p1turn\nposition fen 0/0/3/1/2/1/14/2/0/1/0/0/1/15 x\ngo solve margin";
    let verdicts = ["minimax", "auto", "mcts"].map(|algorithm| {
        let out =
            example("kalah", &["--batch", "--game", "kalah", "--algorithm", algorithm], input);
        assert!(out.starts_with("response true\n") && !out.contains("pass"), "{out}");
        out.lines().nth_back(1).unwrap().to_owned()
    });
    assert!(
        verdicts[0].contains("solved margin") && verdicts.iter().all(|it| *it == verdicts[0]),
        "{verdicts:?}"
    );
    let args = [
        "match",
        "kalah",
        "auto",
        "mcts",
        "--nodes",
        "300",
        "--games",
        "2",
        "--output",
        &scratch("kalah.txt"),
    ];
    assert!(example("kalah", &args, "").contains("Forfeits: none"));
    let out = example("kalah", &["play", "kalah", "--nodes", "99"], "3\n1\nundo\nundo\nundo\n");
    assert!(
        out.matches("Plyad plays").count() >= 1 && out.matches("no move to take back").count() == 1,
        "{out}"
    );
}

/// The release trained this network on the same example, and gave these replies with it.
#[test]
fn a_game_written_for_the_release_plays_with_the_network_that_it_trained() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/934915a/kalah/net.safetensors");
    let input = format!(
        "setoption name EvalFile value {file}\nposition startpos moves 3 6 2\neval\ngo depth 8"
    );
    let out = example("kalah", &["--batch", "--game", "kalah"], &input);
    assert!(
        out.starts_with("info string eval cp -719\n") && out.ends_with("bestmove 1\n"),
        "{out}"
    );
}

#[test]
fn the_game_loop_plays_to_the_end() {
    assert!(example("game_loop", &["tictactoe"], "").ends_with("Some(Draw)\n"));
}

/// A rule for `Pile` to break.
#[derive(Clone, Copy, Hash, PartialEq)]
enum Bug {
    None,
    Panics,
    Stalls,
    MergesLengths,
    LosesMoves,
    Twins,
    LeavesBoard,
    InventsFeature,
    EndsEarly,
}

/// The players take one or two from a pile, and whoever takes the last wins. There may be extra turns,
/// and points for each take, which then decide the game.
#[derive(Clone, Hash)]
struct Pile {
    size: u16,
    side: Side,
    /// A bit for each size after which the same side moves again.
    again: u32,
    /// The lead of the side to move, if the pile is played for points.
    lead: Option<i32>,
    last: Side,
    bug: Bug,
}

impl Pile {
    fn new(size: u16) -> Self {
        Self { size, side: Side::First, again: 0, lead: None, last: Side::Second, bug: Bug::None }
    }

    /// The margin, or else 100 less the plies to a win, by a search that shares nothing with Plyad's.
    fn truth(&self, by_margin: bool) -> i32 {
        let value = |mv| {
            let mut next = self.clone();
            next.play(mv);
            let value = next.truth(by_margin) * if next.side == self.side { 1 } else { -1 };
            if by_margin { value } else { value - value.signum() }
        };
        match self.outcome() {
            Some(_) if by_margin => self.lead.unwrap(),
            Some(Outcome::Draw) => 0,
            Some(Outcome::Win(side)) => {
                if side == self.side {
                    100
                } else {
                    -100
                }
            }
            None => (1..=self.size.min(2)).map(value).max().unwrap(),
        }
    }
}

impl Rules for Pile {
    const FEATURES: usize = 20;

    fn features(&self, features: &mut plyad::Features) {
        features.insert(usize::from(self.size) + 15 * usize::from(self.bug == Bug::InventsFeature));
    }

    fn board(&self) -> Option<plyad::BoardView> {
        Some(plyad::BoardView::new(2, "x.".chars()))
    }

    fn target_cell(&self, _: u16) -> Option<usize> {
        Some(if self.bug == Bug::LeavesBoard { 2 } else { 1 })
    }

    fn side_to_move(&self) -> Side {
        self.side
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.size == 0).then_some(match self.lead {
            None => Outcome::Win(self.last),
            Some(0) => Outcome::Draw,
            Some(lead) => Outcome::Win(if lead > 0 { self.side } else { !self.side }),
        })
    }

    fn moves(&self, visit: impl FnMut(u16)) {
        (1..=self.size.min(2))
            .filter(|_| self.bug != Bug::LosesMoves || self.size != 3)
            .for_each(visit);
    }

    fn play(&mut self, mv: u16) {
        assert!(self.bug != Bug::Panics || self.size != 4, "four is unlucky");
        (self.size, self.last) = (self.size - mv, self.side);
        self.lead = self.lead.map(|lead| lead + i32::from(mv * (self.size % 5)) * 30);
        if self.again >> self.size & 1 == 0 {
            (self.side, self.lead) = (!self.side, self.lead.map(|lead| -lead));
        }
    }

    fn move_name(&self, mv: u16) -> String {
        if self.bug == Bug::Twins { ["", "a", "A"][usize::from(mv)].into() } else { mv.to_string() }
    }

    fn fen(&self) -> String {
        self.size.to_string()
    }

    fn margin(&self) -> Option<i32> {
        self.lead
    }

    fn final_margin(&self) -> Option<i32> {
        self.lead.filter(|_| self.bug == Bug::EndsEarly)
    }

    fn plies_left(&self) -> Option<u32> {
        Some(if self.bug == Bug::Stalls { 99 } else { self.size.into() })
    }

    fn key(&self) -> Option<u64> {
        let size = if self.bug == Bug::MergesLengths { self.size % 3 } else { self.size };
        Some(u64::from(size) << 32 | u64::from(self.lead.unwrap_or(0) as u32))
    }
}

#[test]
fn extra_turns_and_margins_are_searched_as_a_plain_search_has_them() {
    let mut dice = Dice::new(31);
    for round in 0..120 {
        let (again, lead) = (dice.below(1 << 13) as u32, (round % 2 == 0).then_some(0));
        let pile = Pile { again, lead, ..Pile::new(4 + dice.below(9) as u16) };
        let truth = pile.truth(false);
        let proof = match truth {
            0 => Proof::Draw,
            1.. => Proof::Win(100 - truth as u32),
            _ => Proof::Loss((100 + truth) as u32),
        };
        for algorithm in
            [Algorithm::Minimax, Algorithm::AlphaBeta, Algorithm::Auto, Algorithm::Mcts]
        {
            let mut searcher = Searcher::new().algorithm(algorithm).memory(1);
            let played = searcher.search(&pile, Limits::depth(20)).unwrap();
            let solved = searcher.search(&pile, Limits::solve()).unwrap();
            assert_eq!(solved.proof, Some(proof), "{algorithm:?} {round}");
            if let Proof::Win(plies) | Proof::Loss(plies) = proof {
                assert_eq!(solved.variations[0].moves.len() as u32, plies, "{algorithm:?} {round}");
            }
            if lead.is_some() {
                let margin = searcher.search(&pile, Limits::solve_margin()).unwrap().margin;
                assert_eq!(margin, Some(pile.truth(true)), "{algorithm:?} {round}");
            }
            let is_margin = lead.is_some() && algorithm != Algorithm::Mcts;
            let mut next = pile.clone();
            next.play(played.best.unwrap());
            let kept = next.truth(is_margin) * if next.side == pile.side { 1 } else { -1 };
            let rough = |value: i32| if is_margin { value } else { value.signum() };
            assert_eq!(rough(kept), rough(pile.truth(is_margin)), "{algorithm:?} {round}");
        }
    }
}

#[test]
fn a_search_that_is_cut_short_claims_only_what_is_true() {
    let mut dice = Dice::new(32);
    for _ in 0..60 {
        let pile = Pile {
            again: dice.below(1 << 6) as u32,
            lead: Some(0),
            ..Pile::new(2 + dice.below(4) as u16)
        };
        let few = Limits::nodes(1 + dice.below(6) as u64);
        for limits in [
            Limits::depth(1),
            Limits::solve().and(few),
            Limits::solve_margin().and(few),
            Limits::solve_margin().and(Limits::depth(1)),
        ] {
            let analysis = Searcher::new().memory(1).search(&pile, limits).unwrap();
            assert!(analysis.margin.is_none_or(|it| it == pile.truth(true)), "{analysis:?}");
            assert!(analysis.proof != Some(Proof::Draw) || pile.truth(true) == 0, "{analysis:?}");
        }
        let whole = Searcher::new().memory(1).lines(2).search(&pile, Limits::depth(9)).unwrap();
        assert!(
            whole.margin == Some(pile.truth(true))
                && whole.variations[1].margin <= whole.margin
                && whole.variations[1].proof.is_some()
        );
    }
}

#[test]
fn the_conformance_suite_names_the_rule_that_is_broken() {
    plyad::check(&Pile { again: 0b1010_0100, lead: Some(0), ..Pile::new(12) }).unwrap();
    for (bug, rule) in [
        (Bug::Panics, "rules panicked: four is unlucky"),
        (Bug::Stalls, "`plies_left` must fall"),
        (Bug::MergesLengths, "one `key`"),
        (Bug::LosesMoves, "must have a move"),
        (Bug::Twins, "letter case"),
        (Bug::LeavesBoard, "cells must be on the board"),
        (Bug::InventsFeature, "below `FEATURES`"),
    ] {
        let error = plyad::check(&Pile { bug, ..Pile::new(12) }).unwrap_err().to_string();
        assert!(error.contains(rule), "{error}");
    }
    let hasty = Pile { bug: Bug::EndsEarly, lead: Some(0), ..Pile::new(12) };
    assert!(plyad::check(&hasty).unwrap_err().to_string().contains("`final_margin`"));
    let error = Searcher::new()
        .search(&Pile { bug: Bug::Panics, ..Pile::new(12) }, Limits::solve())
        .unwrap_err();
    assert_eq!(error.to_string(), "the search or the game's rules panicked: four is unlucky");
}

#[test]
fn a_searcher_keeps_its_tables_and_stops_from_another_thread() {
    let (mut searcher, chess) = (Searcher::new(), plyad::Position::new("chess").unwrap());
    let [first, again] = [(); 2].map(|()| searcher.search(&chess, Limits::depth(8)).unwrap().nodes);
    searcher.clear();
    assert!(again < first && searcher.search(&chess, Limits::depth(8)).unwrap().nodes == first);
    let (stopper, (sender, depths)) = (searcher.stopper(), std::sync::mpsc::channel());
    std::thread::spawn(move || {
        depths.iter().filter(|&depth| depth >= 3).for_each(|_| stopper.stop())
    });
    let stopped =
        searcher.search_with(&chess, Limits::infinite(), |it| sender.send(it.depth).unwrap());
    assert!(stopped.unwrap().best.is_some());
    assert_eq!(searcher.search(&Pile::new(10), Limits::depth(10)).unwrap().best, Some(1));
}

#[test]
fn best_move_leaves_a_multiple_of_three() {
    for algorithm in [Algorithm::Auto, Algorithm::Minimax, Algorithm::AlphaBeta, Algorithm::Mcts] {
        let choice = |size| best_move(&Pile::new(size), algorithm, Duration::from_secs(60));
        assert_eq!([0, 10, 11].map(choice), [None, Some(1), Some(2)], "{algorithm:?}");
    }
}
