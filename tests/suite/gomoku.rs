//! Gomoku, and pbrain.

use crate::driver::{BINARY, Dice, Plyad, run, scratch};

#[test]
fn six_in_a_row_wins_only_in_freestyle() {
    let input = "position fen 7/7/7/7/7/ooo1oo1/xxx1xx1 x moves d1\nquery result";
    for (game, result) in [("gomoku:7", "none"), ("gomokufreestyle:7", "p1win")] {
        assert_eq!(run(&["--game", game], input).out, format!("response {result}\n"));
    }
}

/// `mnk` shares no pattern and no threat with gomoku, so its solver is a second opinion.
#[test]
fn every_claimed_win_or_loss_is_true() {
    let (mut dice, mut claims) = (Dice::new(5), 0);
    let mut solver = Plyad::engine("mnk:7x7x5", "auto");
    for algorithm in ["alphabeta", "mcts"] {
        let mut engine = Plyad::engine("gomokufreestyle:7", algorithm);
        for _ in 0..300 {
            let position = engine.wander(30, &mut dice);
            let reply = engine.go("nodes 1500");
            let Some(Ok(moves)) = reply.score().strip_prefix("mate ").map(str::parse::<i32>) else {
                continue;
            };
            let line = reply.after("pv").join(" ");
            let plies = if moves > 0 { 2 * moves - 1 } else { -2 * moves };
            solver.send(&position);
            let proof = solver.go(&format!("solve wdl depth {plies}"));
            assert_eq!(proof.verdict(), ["solved loss", "solved win"][usize::from(moves > 0)]);
            solver.send(&format!("{position} {line}"));
            assert_eq!(solver.query("gameover"), "true", "{algorithm}: {position}, then {line}");
            claims += usize::from(plies > 4);
        }
    }
    assert!(claims >= 20, "only {claims} long wins were found");
}

#[test]
fn a_copy_named_for_piskvork_needs_no_arguments() {
    let copy = scratch(&format!("pbrain-plyad{}", std::env::consts::EXE_SUFFIX));
    let _ = std::fs::remove_file(&copy);
    std::fs::hard_link(BINARY, &copy).unwrap();
    let input = scratch("pbrain.txt");
    std::fs::write(&input, "uci\r\nINFO timeout_turn 0\r\nSTART 20\r\nTURN 0,0\r\n").unwrap();
    let output =
        std::process::Command::new(copy).stdin(std::fs::File::open(input).unwrap()).output();
    let text = String::from_utf8(output.unwrap().stdout).unwrap();
    let lines: Vec<&str> = text.lines().filter(|line| !line.starts_with("MESSAGE")).collect();
    assert!(matches!(lines[..], ["UNKNOWN command 'uci'", "OK", mv] if mv.contains(',')), "{text}");
}

#[test]
fn a_match_takes_pbrain_engines_and_gomocup_openings() {
    let (openings, games) = (scratch("gomocup.txt"), scratch("gomocup-games.txt"));
    std::fs::write(&openings, "0,0, 1,-2, -4,3\r\n1,1\r\n").unwrap();
    std::fs::write(&games, "").unwrap();
    let call =
        "match gomoku:10 auto mcts --protocol1 pbrain --protocol2 pbrain --nodes 200 --games 4";
    let args: Vec<&str> =
        call.split(' ').chain(["--openings", &openings, "--output", &games]).collect();
    let result = run(&args, "");
    assert!(result.status == 0 && result.out.contains("Forfeits: none"), "{result:?}");
    let saved = std::fs::read_to_string(games).unwrap();
    let starts =
        ["f5 g7 b2 ", "f5 g7 b2 ", "g4 ", "g4 "].map(|moves| format!("startpos moves {moves}"));
    assert!(
        saved.lines().zip(starts).filter(|(line, start)| line.starts_with(start)).count() == 4,
        "{saved}"
    );
}
