//! Mates that pruning hides, and the endings of chess.

use crate::driver::{Dice, Plyad, Reply};

fn at(fen: &str) -> Plyad {
    let mut engine = Plyad::engine("chess", "auto");
    engine.send(&format!("position fen {fen}"));
    engine
}

fn mate_moves(reply: &Reply) -> Option<usize> {
    reply.score().strip_prefix("mate ")?.parse().ok()
}

#[test]
fn zugzwangs_and_quiet_sacrifices_are_found_with_their_lines() {
    for (fen, limits, best, moves) in [
        ("5Kbk/6pp/6P1/8/7R/8/8/8 w", "nodes 50000", "h4h6", 2),
        ("6kr/1p3r1p/pK1B3P/3B2p1/8/8/8/8 w", "mate 5 nodes 100000", "d6e7", 5),
        ("6kr/1p3r1p/pK1B3P/3B2p1/8/8/8/8 w", "nodes 3000000", "d6e7", 5),
    ] {
        let mut engine = at(fen);
        let reply = engine.go(limits);
        assert_eq!((reply.best(), mate_moves(&reply)), (best, Some(moves)), "{reply:?}");
        assert_eq!(reply.after("pv").len(), 2 * moves - 1);
        engine.send(&format!("position fen {fen} moves {}", reply.after("pv").join(" ")));
        assert_eq!(engine.query("result"), "p1win");
    }
}

#[test]
fn go_mate_agrees_with_plain_alpha_beta() {
    let (mut dice, mut found) = (Dice::new(3), 0);
    for (game, start) in [
        ("chess", "fen 7k/8/5K2/8/8/8/p7/R5R1 w"),
        ("chess", "fen k7/p1K5/8/1P6/8/8/5B2/7R w - - 94 80"),
        ("gomokufreestyle:6", "startpos moves c3 a1 d3 a6 c4 f1 d4 f6"),
    ] {
        let [mut engine, mut oracle] =
            ["auto", "alphabeta-plain"].map(|it| Plyad::engine(game, it));
        let first = format!("position {start}{}", if game == "chess" { " moves" } else { "" });
        for _ in 0..25 {
            let mut position = first.clone();
            for _ in 0..2 * dice.below(2) {
                oracle.send(&position);
                let moves = oracle.moves();
                position +=
                    &moves.first().map_or(String::new(), |_| format!(" {}", dice.pick(&moves)));
            }
            engine.send(&position);
            oracle.send(&position);
            if oracle.query("gameover") == "false" {
                let shortest = mate_moves(&oracle.go("depth 5")).filter(|&it| it <= 3);
                let least =
                    (1..=3).find(|&it| mate_moves(&engine.go(&format!("mate {it}"))) == Some(it));
                assert_eq!(least, shortest, "{position}");
                found += usize::from(shortest.is_some());
            }
        }
    }
    assert!((10..70).contains(&found), "{found}");
}

#[test]
fn go_mate_says_when_there_is_none() {
    let mut engine = at("5Kbk/6pp/6P1/7R/8/8/8/8 w - - 0 1 moves h5h6");
    let reply = engine.go("mate 2");
    assert_eq!((reply.verdict(), reply.score().as_str()), ("no such mate", "mate -1"));
    assert!(!engine.go("mate 9 depth 1").0.concat().contains("no such mate"));
    assert_eq!(Plyad::engine("connect4", "auto").go("mate 3").verdict(), "no such mate");
}

#[test]
fn a_mate_that_is_begun_is_carried_through() {
    let fen = "6kr/1p3r1p/pK1B3P/3B2p1/8/8/8/8 w";
    let mut engine = at(fen);
    let line = engine.go("mate 5").after("pv").join(" ");
    engine.send(&format!("position fen {fen} moves {}", &line[..9]));
    assert!(mate_moves(&engine.go("depth 1")).is_some_and(|it| it <= 4));
}

#[test]
fn textbook_draws_score_near_zero_and_wins_do_not() {
    let score = |fen: &str| {
        let reply = at(fen).go("nodes 100000");
        reply.score().strip_prefix("cp ").map_or(30_000, |it| it.parse::<i32>().unwrap().abs())
    };
    for fen in [
        "7k/8/8/8/7P/8/8/3BK3 w",
        "k7/8/8/P7/8/8/4K3/2B5 w",
        "k7/8/8/P7/P7/8/4K3/2B5 w",
        "k7/7p/8/P7/8/8/4K3/2B5 w",
        "2N5/2k5/P7/8/8/8/8/2K5 w",
        "8/8/1Q6/3K4/8/8/k1p5/8 w",
        "6Q1/8/4K3/8/8/2p5/8/3k4 b",
        "7K/6Q1/8/8/8/8/p7/1k6 w",
        "7K/6Q1/8/8/8/8/2p5/1k6 w",
        "4k3/R7/1r6/4K3/4P3/8/8/8 b",
        "8/8/4k3/8/4P3/4K3/8/8 w",
        "8/3k4/4b3/2P5/3K4/4B3/8/8 w",
        "8/8/3kn3/8/8/8/8/KR6 w",
        "k7/1p6/1P6/8/8/4B3/3K4/8 w",
        "6k1/6p1/5r2/8/8/3Q4/3K4/8 w",
        "R7/6k1/P4r2/8/2K5/8/8/8 w",
    ] {
        assert!(score(fen) <= 50, "{fen}: {}", score(fen));
    }
    for fen in [
        "7k/8/8/8/7P/8/8/2B1K3 w",
        "7K/6Q1/8/8/8/8/3p4/2k5 w",
        "8/8/4k3/8/4K3/8/4P3/8 w",
        "6K1/8/r4k2/8/8/6B1/8/8 b",
        "5N2/8/8/6k1/r7/8/6K1/8 b",
        "1K1k4/1P6/8/8/8/8/r7/2R5 w",
    ] {
        assert!(score(fen) >= 250, "{fen}: {}", score(fen));
    }
}

#[test]
fn a_queen_that_the_bare_king_can_take_wins_nothing() {
    let evaluate = |fen: &str| at(fen).ask("eval", "info").concat();
    assert_eq!(evaluate("8/Q7/1k6/8/8/8/4K3/2B5 b"), "info string eval cp 0");
    assert!(evaluate("8/Q7/1k6/8/8/8/4K3/R7 b").contains("cp -3"), "the rook guards her");
}

#[test]
fn the_evaluation_fades_as_the_fifty_moves_run_out() {
    let evaluate = |clock| {
        let lines =
            at(&format!("4k3/ppp5/8/8/8/8/PPP5/1N2K3 w - - {clock} 90")).ask("eval", "info");
        lines[0].strip_prefix("info string eval cp ").unwrap().parse::<i32>().unwrap()
    };
    let scores = [0, 50, 80, 98].map(evaluate);
    assert!(scores.is_sorted_by(|a, b| a > b) && scores[0] > 200 && scores[3] < 30, "{scores:?}");
}

#[test]
fn the_elementary_mates_are_won() {
    for fen in ["7k/8/8/8/8/8/8/KBN5 w", "8/8/3rk3/8/8/8/8/KQ6 w"] {
        let (mut engines, mut moves) = ([at(fen), at(fen)], String::new());
        for ply in 0.. {
            let engine = &mut engines[ply % 2];
            engine.send(&format!("position fen {fen} moves{moves}"));
            if engine.query("gameover") == "true" {
                assert_eq!(engine.query("result"), "p1win", "{moves}");
                break;
            }
            moves =
                format!("{moves} {}", engine.go(["nodes 50000", "nodes 10000"][ply % 2]).best());
        }
    }
}
