//! Games vary unless they are asked to repeat, and analysis always repeats.

use std::collections::HashSet;

use crate::driver::{Plyad, scratch};

/// A test for variety stops at the first game that differs. Even if nine games in ten were alike,
/// so many in a row would be less than one chance in a billion.
const MOST_GAMES: usize = 200;

fn varies(mut game: impl FnMut() -> String) -> bool {
    let first = game();
    (0..MOST_GAMES).any(|_| game() != first)
}

fn repeats(mut game: impl FnMut() -> String) -> bool {
    HashSet::<String>::from_iter((0..5).map(|_| game())).len() == 1
}

fn start(flags: &str) -> Plyad {
    Plyad::unseeded(&Vec::from_iter(
        ["--option", "Hash=1"].into_iter().chain(flags.split_whitespace()),
    ))
}

fn uci_game(engine: &mut Plyad) -> String {
    let mut position = String::from("position startpos moves");
    engine.send("ucinewgame");
    for _ in 0..8 {
        engine.send(&position);
        position = format!("{position} {}", engine.go("nodes 60").best());
    }
    position
}

/// Eight moves on 7x7, after `limit` has said how to think.
fn gtp_game(engine: &mut Plyad, limit: &str) -> String {
    engine.send(&format!("boardsize 7\n{limit}\n{}", "genmove b\ngenmove w\n".repeat(4)));
    engine.ask("9 name", "=9").concat()
}

fn pbrain_game(engine: &mut Plyad) -> String {
    engine.send("START 15\nINFO max_node 200\nTURN 7,7\nBEGIN\nBEGIN");
    let lines = engine.ask("ABOUT", "name=");
    lines.into_iter().filter(|it| !it.starts_with("MESSAGE")).collect()
}

#[test]
fn games_vary_between_processes_and_within_one() {
    for game in ["chess", "connect4", "gomoku", "othello", "tictactoe", "mnk:5x5x4", "go:7"] {
        let flags = format!("--game {game}");
        assert!(varies(|| uci_game(&mut start(&flags))), "{game}");
        let mut engine = start(&flags);
        assert!(varies(|| uci_game(&mut engine)), "{game}");
    }
    let (mut gtp, mut pbrain) = (start("--algorithm random"), start(""));
    assert!(varies(|| gtp_game(&mut gtp, "")));
    assert!(varies(|| pbrain_game(&mut pbrain)));
}

#[test]
fn batch_or_any_seed_repeats() {
    for flags in ["--batch", "--batch --option Seed=-1", "--option Seed=0", "--option Seed=5"] {
        assert!(repeats(|| uci_game(&mut start(flags))), "{flags}");
        assert!(repeats(|| pbrain_game(&mut start(flags))), "{flags}");
        let flags = format!("{flags} --algorithm random");
        assert!(repeats(|| gtp_game(&mut start(&flags), "")), "{flags}");
    }
    assert!(repeats(|| gtp_game(&mut start("--algorithm random"), "plyad-nodes 9")));
}

#[test]
fn the_declared_default_means_to_vary_when_a_client_sends_it_back() {
    let mut engine = start("");
    let declaration = "option name Seed type spin default -1 min -1 max 2147483647";
    assert!(engine.ask("uci", "uciok").iter().any(|it| it == declaration));
    engine.set("Seed", 0);
    assert!(repeats(|| uci_game(&mut engine)));
    engine.set("Seed", -1);
    assert!(varies(|| uci_game(&mut engine)));
}

#[test]
fn analysis_repeats() {
    let lines = |flags: &str, limits: &str| {
        let lines = start(flags).go(limits).0;
        String::from_iter(lines.iter().filter_map(|it| Some(it.split_once(" pv ")?.1)))
    };
    assert!(repeats(|| lines("--option MultiPV=3", "nodes 2000")));
    assert!(repeats(|| lines("--game tictactoe --algorithm mcts", "trace nodes 50")));
    assert!(repeats(|| {
        let mut engine = start("");
        let line = engine.ask("go infinite", "info depth 5").pop().unwrap();
        line.split_once(" pv ").unwrap().1.into()
    }));
}

#[test]
fn a_match_repeats_in_every_dialect() {
    for call in ["chess auto auto", "gomoku:9 auto auto --protocol1 pbrain"] {
        assert!(repeats(|| {
            let games = scratch("variety.txt");
            std::fs::write(&games, "").unwrap();
            let flags = "--games 1 --nodes 30 --random-plies 0 --option Hash=1 --output";
            let words = ["match"].into_iter().chain(call.split(' ')).chain(flags.split(' '));
            assert_eq!(
                Plyad::unseeded(&Vec::from_iter(words.chain([&*games]))).finish().0,
                Some(0)
            );
            let text = std::fs::read_to_string(games).unwrap();
            // The times of the moves are all that may differ.
            text.split_whitespace().filter(|it| !it.contains(['s', '}'])).collect()
        }));
    }
}
