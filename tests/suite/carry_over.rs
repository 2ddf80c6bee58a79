//! What one search leaves behind must not spoil the next. Nothing is cleared between related
//! positions, and a fresh minimax is the oracle.

use crate::driver::{ALGORITHMS, Dice, Plyad, Reply, run};

/// The plies of a `mate` score, which are negative for a loss.
fn claim(reply: &Reply) -> Option<i32> {
    reply.score().strip_prefix("mate ")?.parse().ok()
}

/// Runs every algorithm through the same `steps`, which each set up a position. A claim of at most
/// `plies` must be true, and a win in at most three plies must be found. Returns the claims checked.
fn check(game: &str, steps: &[String], plies: i32) -> usize {
    let mut oracle = Plyad::engine(game, "minimax");
    let mut engines = ALGORITHMS.map(|name| (name, Plyad::engine(game, name)));
    // UGI counts plies.
    for engine in engines.iter_mut().map(|(_, engine)| engine).chain([&mut oracle]) {
        engine.ask("ugi", "ugiok");
    }
    let mut claims = 0;
    for step in steps {
        oracle.send(&format!("ucinewgame\n{step}"));
        if oracle.query("gameover") == "true" {
            continue;
        }
        let truth = claim(&oracle.go(&format!("solve depth {plies}")));
        for (name, engine) in &mut engines {
            engine.send(step);
            for limits in ["nodes 3000", "mate 3 nodes 30000", "solve nodes 3000"] {
                if *name == "montecarlo" && limits.starts_with("solve") {
                    continue;
                }
                let (reply, case) = (engine.go(limits), format!("{name}, {step}, go {limits}"));
                let found = claim(&reply);
                if let Some(found) = found.filter(|found| found.abs() <= plies) {
                    let holds =
                        |truth: i32| truth.signum() == found.signum() && truth.abs() <= found.abs();
                    assert!(truth.is_some_and(holds), "{case}: {reply:?}, but {truth:?}");
                    claims += 1;
                }
                if let Some(truth) = truth {
                    assert!(
                        found.is_none_or(|it| it.signum() == truth.signum()),
                        "{case}: {reply:?}"
                    );
                }
                if limits.starts_with("mate")
                    && *name != "montecarlo"
                    && matches!(truth, Some(1..=3))
                {
                    assert!(found.is_some(), "{case}: {reply:?}");
                }
            }
        }
    }
    claims
}

#[test]
fn chess_under_other_clocks_and_repetitions() {
    let mut dice = Dice::new(11);
    let mut steps = Vec::new();
    for (board, shuffle) in [
        ("4R3/8/8/8/8/2K5/8/k7 w", "e8e7 a1b1 e7e8 b1a1"),
        ("7k/8/8/5K2/8/8/8/R7 w", "f5g6 h8g8 g6f5 g8h8"),
        ("k7/8/1K6/8/8/8/8/2R5 b", "a8b8 c1c2 b8a8 c2c1"),
    ] {
        let moves: Vec<&str> = shuffle.split(' ').cycle().take(7).collect();
        for _ in 0..25 {
            let (clock, played) =
                (dice.pick(&[0, 0, 92, 96, 97, 98]), dice.pick(&[0, 0, 0, 1, 2, 4, 6, 7]));
            steps.push(format!(
                "position fen {board} - - {clock} 90 moves {}",
                moves[..played].join(" ")
            ));
        }
    }
    assert!(check("chess", &steps, 4) > 100);
}

#[test]
fn go_under_other_komi_and_other_pasts() {
    let (mut dice, mut guide) = (Dice::new(12), Plyad::engine("go:3", "auto"));
    let mut steps = Vec::new();
    for _ in 0..25 {
        let position = guide.wander(6 + dice.below(8), &mut dice);
        let fen = guide.query("fen");
        let komi = format!("setoption name Komi value {}", dice.pick(&[-4.0, 0.0, 0.5, 4.0, 8.5]));
        // The FEN has forgotten what superko forbids.
        for position in [format!("position fen {fen}"), format!("{position} pass"), position] {
            steps.push(format!("{komi}\n{position}"));
        }
    }
    assert!(check("go:3", &steps, 5) > 50);
}

#[test]
fn row_games_forwards_and_backwards() {
    let mut dice = Dice::new(13);
    for game in ["connect4:4x4", "mnk:4x3x3"] {
        let (mut guide, mut steps) = (Plyad::engine(game, "auto"), Vec::new());
        for _ in 0..8 {
            let position = guide.wander(12, &mut dice);
            let words: Vec<&str> = position.split(' ').collect();
            steps.extend((0..5).map(|_| words[..words.len() - dice.below(4)].join(" ")));
        }
        assert!(check(game, &steps, 5) > 50, "{game}");
    }
}

#[test]
fn the_fifty_move_clock_is_part_of_a_position() {
    let [late, early] = [98, 0].map(|clock| format!("4R3/8/8/8/8/2K5/8/k7 w - - {clock} 90\n"));
    for input in [format!("{late}{early}"), format!("{early}{late}")] {
        let out = run(&["solve", "chess", "--option", "Algorithm=mcts"], input).out;
        assert!(out.contains(" 98 90\tdraw\t") && out.contains(" 0 90\twin\t3\t"), "{out}");
    }
    let mut engine = Plyad::engine("chess", "alphabeta");
    for (fen, score) in [(&late, "cp 0"), (&early, "mate 2"), (&late, "cp 0")] {
        engine.send(&format!("position fen {fen}"));
        assert_eq!(engine.go(if fen == &late { "depth 20" } else { "depth 6" }).score(), score);
    }
}

#[test]
fn a_move_that_is_held_back_does_not_make_the_position_lost() {
    for algorithm in ALGORITHMS {
        let mut engine = Plyad::engine("go:3", algorithm);
        engine.set("Komi", 4);
        engine.send("position startpos moves B2 A2 C2 A1 B3 A3 pass");
        let reply = engine.go("nodes 5000");
        assert!(!reply.0.iter().any(|line| line.contains("mate -")), "{algorithm}: {reply:?}");
    }
}

#[test]
fn a_careless_move_does_not_make_the_position_lost() {
    let mut engine = Plyad::engine("tictactoe", "auto");
    engine.set("Skill Level", 0);
    let scores = (1..40).map(|seed| {
        engine.set("Seed", seed);
        engine.send("position startpos moves a1 b2 a2");
        engine.go("depth 2").score()
    });
    let scores: Vec<String> = scores.collect();
    assert!(
        scores.contains(&"cp -29999".into()) && !scores.concat().contains("mate"),
        "{scores:?}"
    );
}
