//! The searches against independent truth: plain minimax, and published values.

use std::collections::BTreeMap;

use crate::driver::{ALGORITHMS, Dice, Plyad};

/// The value of a tic-tac-toe board for `mover`. Unfinished boards are added to `values`.
fn value(board: [u8; 9], mover: u8, values: &mut BTreeMap<[u8; 9], i32>) -> i32 {
    let lines = [(0, 1), (3, 1), (6, 1), (0, 3), (1, 3), (2, 3), (0, 4), (2, 2)];
    let other = b'x' + b'o' - mover;
    if lines.iter().any(|&(start, step)| (0..3).all(|i| board[start + i * step] == other)) {
        return -1;
    }
    let score = |cell: usize| {
        let mut next = board;
        next[cell] = mover;
        -value(next, other, values)
    };
    let best = (0..9).filter(|&cell| board[cell] == b'-').map(score).max();
    best.inspect(|&best| _ = values.insert(board, best)).unwrap_or(0)
}

#[test]
fn no_tic_tac_toe_position_loses_value() {
    let mut values = BTreeMap::new();
    value([b'-'; 9], b'x', &mut values);
    assert_eq!(values.len(), 4520);
    for (algorithm, playout, limits) in [
        ("minimax", "policy", "depth 9"),
        ("alphabeta", "policy", "depth 9"),
        ("auto", "policy", "depth 9"),
        ("mcts", "policy", "nodes 10000"),
        ("mcts", "uniform", "nodes 10000"),
    ] {
        let mut engine = Plyad::engine("tictactoe", algorithm);
        engine.set("Playout", playout);
        for (board, &expected) in &values {
            let fen = str::from_utf8(board).unwrap();
            engine.send(&format!("position fen {fen}"));
            let reply = engine.go(limits);
            let &[file, row] = reply.best().as_bytes() else { panic!("{reply:?}") };
            let (mover, other) =
                if fen.matches('-').count() % 2 == 1 { (b'x', b'o') } else { (b'o', b'x') };
            let mut next = *board;
            next[usize::from(3 * (b'3' - row) + file - b'a')] = mover;
            let kept = -values
                .get(&next)
                .copied()
                .unwrap_or_else(|| value(next, other, &mut BTreeMap::new()));
            assert_eq!(kept, expected, "{algorithm} {playout} in {fen}");
        }
    }
}

#[test]
fn minimax_walks_the_whole_tree_once() {
    let reply = Plyad::engine("tictactoe", "minimax").go("solve");
    assert_eq!((reply.number("nodes"), reply.verdict()), (549_946, "solved draw"));
}

/// The verdict for the opponent, after a move that keeps the value.
fn one_ply_later(verdict: &str) -> String {
    match verdict.split(' ').collect::<Vec<_>>()[..] {
        [_, "win", plies] => format!("solved loss {}", plies.parse::<u32>().unwrap() - 1),
        [_, "loss", plies] => format!("solved win {}", plies.parse::<u32>().unwrap() - 1),
        _ => verdict.into(),
    }
}

#[test]
fn every_proof_equals_minimax() {
    let mut dice = Dice::new(1);
    for (game, plies) in [
        ("mnk:4x3x3", 3),
        ("mnk:4x4x4", 8),
        ("mnk:4x4x3", 9),
        ("connect4:4x4", 6),
        ("connect4:5x4", 14),
        ("connect4:4x5", 13),
    ] {
        let mut oracle = Plyad::engine(game, "minimax");
        let mut engines =
            ["auto", "alphabeta", "mcts"].map(|name| (name, Plyad::engine(game, name)));
        for round in 0..30 {
            let position = oracle.wander(plies + round % 2, &mut dice);
            let truth = oracle.go("solve");
            for (name, engine) in &mut engines {
                let case = format!("{name} in {game}, {position}");
                engine.set("Threads", 1 + round % 3 / 2);
                engine.send(&position);
                let played = engine.go("depth 40");
                if *name != "mcts" {
                    assert_eq!(played.score(), truth.score(), "{case}");
                }
                let wdl: Vec<_> = truth.verdict().split(' ').take(2).collect();
                assert_eq!(engine.go("solve wdl").verdict(), wdl.join(" "), "{case}");

                let solved = engine.go("solve");
                assert_eq!(solved.verdict(), truth.verdict(), "{case}");
                oracle.send(&format!("{position} {}", solved.best()));
                assert_eq!(oracle.go("solve").verdict(), one_ply_later(truth.verdict()), "{case}");
                if let Some(plies) = truth.verdict().split(' ').nth(2) {
                    assert_eq!(solved.after("pv").len().to_string(), plies, "{case}");
                    oracle.send(&format!("{position} {}", solved.after("pv").join(" ")));
                    assert_eq!(oracle.query("gameover"), "true", "{case}");
                }
            }
        }
    }
}

#[test]
fn every_line_of_a_multi_pv_equals_minimax() {
    let mut dice = Dice::new(2);
    let mut engines = ["minimax", "alphabeta"].map(|name| Plyad::engine("connect4:4x4", name));
    for _ in 0..20 {
        let position = engines[0].wander(7, &mut dice);
        let [expected, actual] = engines.each_mut().map(|engine| {
            engine.set("MultiPV", 9);
            engine.send(&position);
            let count = engine.moves().len();
            let lines = engine.go("depth 16").0;
            let score_by_move = |line: &String| {
                let words: Vec<&str> = line.split(' ').collect();
                let pv = words.iter().position(|&word| word == "pv").unwrap();
                (words[pv + 1].to_owned(), words[8..10].join(" "))
            };
            lines.iter().rev().skip(1).take(count).map(score_by_move).collect::<BTreeMap<_, _>>()
        });
        assert_eq!(actual, expected, "{position}");
    }
}

#[test]
fn published_values() {
    for (game, result) in [
        ("connect4:4x4", "draw"),
        ("connect4:5x4", "draw"),
        ("connect4:6x4", "loss"),
        ("connect4:7x4", "draw"),
        ("connect4:8x4", "loss"),
        ("connect4:4x5", "draw"),
        ("connect4:5x5", "draw"),
        ("connect4:4x6", "draw"),
        ("mnk:4x3x3", "win"),
        ("mnk:4x4x3", "win"),
        ("mnk:4x4x4", "draw"),
        ("mnk:5x4x4", "draw"),
        ("mnk:5x5x5", "draw"),
    ] {
        let mut engine = Plyad::start(&["--game", game]);
        assert_eq!(engine.go("solve wdl").verdict(), format!("solved {result}"), "{game}");
    }
}

#[test]
fn a_claimed_win_on_a_big_board_stands_against_every_defence() {
    // Two open threes at once: x wins in five plies, and no sooner.
    let position = "position startpos moves h8 a1 i8 a15 j9 o1 j10 o15";
    // With a side of eight, `mnk` is not handed to gomoku, so it gets the same shape lower down.
    let lower = "position startpos moves h3 a1 i3 a8 j4 o1 j5 o8";
    let games = [("gomokufreestyle", position, "j8"), ("mnk:15x8x5", lower, "j3")];
    for ((game, position, best), algorithm) in
        games.into_iter().flat_map(|it| [(it, "auto"), (it, "alphabeta")])
    {
        let mut engine = Plyad::engine(game, algorithm);
        engine.send(position);
        assert_ne!(engine.go("mate 2").score(), "mate 2");
        let reply = engine.go("mate 3");
        assert_eq!((reply.best(), reply.score().as_str()), (best, "mate 3"));
        assert_eq!(engine.go("solve depth 5").verdict(), "solved win 5");
    }
}

#[test]
fn every_algorithm_takes_a_win_in_one() {
    for algorithm in ALGORITHMS {
        let mut engine = Plyad::engine("connect4", algorithm);
        engine.send("position startpos moves 1 7 1 7 1 7");
        assert_eq!(engine.go("nodes 5000").best(), "1", "{algorithm}");
    }
}

#[test]
fn a_search_cut_short_claims_nothing_false() {
    for moves in ["1 1 2 2 2 7 1 5 5 7 1 2 5", "2 7 7 6 6 7 3 6 2"] {
        for algorithm in ["auto", "alphabeta"] {
            let mut engine = Plyad::engine("connect4", algorithm);
            let position = format!("position startpos moves {moves}");
            engine.send(&position);
            assert_eq!(engine.go("solve wdl").verdict(), "solved win");
            for nodes in 1..150 {
                engine.send(&format!("ucinewgame\n{position}"));
                let score = engine.go(&format!("nodes {nodes}")).score();
                assert!(!score.starts_with("mate -"), "{algorithm}, {moves}, {nodes} nodes");
            }
        }
    }
}

#[test]
fn a_search_for_a_short_mate_is_short() {
    for game in ["gomokufreestyle", "mnk:15x15x6"] {
        let mut engine = Plyad::engine(game, "auto");
        engine.send("position startpos moves h8 a1");
        assert!(engine.go("mate 2").number("nodes") < 100_000, "{game}");
    }
}
