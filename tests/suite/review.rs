//! `plyad review`.

use std::fs;

use serde_json::json;

use crate::driver::{Plyad, file, objects, run, scratch};

const FOOLISH: &str = "[White \"A <b>\"]\n[Note \"mine\"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 {sly} (3. Nf3) Nf6 $18 {oh} (3... Qe7) 4. Qxf7# 1-0\n";

fn review(contents: &str, output: &str) -> String {
    let path = scratch(output);
    let result = run(&["review", "-", "--nodes", "3000", "--output", &path], contents);
    assert_eq!((result.status, &*result.err), (0, ""));
    fs::read_to_string(path).unwrap()
}

#[test]
fn losses_are_those_that_the_solver_proves() {
    let path = scratch("careless.txt");
    let _ = fs::remove_file(&path);
    run(&["match", "tictactoe", "random", "random", "--games", "12", "--output", &path], "");
    let (games, mut oracle) =
        (fs::read_to_string(&path).unwrap(), Plyad::engine("tictactoe", "minimax"));
    let moves = objects(&run(&["review", &path, "--json", "--nodes", "100000"], "").out);
    let mut expected = |moves: &[&str]| {
        oracle.send(&format!("position startpos moves {}", moves.join(" ")));
        ["solved loss", "solved draw", "solved win"]
            .iter()
            .position(|&it| it == oracle.go("solve wdl").verdict())
            .unwrap() as f64
            / 2.0
    };
    for mv in &moves {
        let line = games.lines().nth(mv["game"].as_u64().unwrap() as usize - 1).unwrap();
        let played =
            Vec::from_iter(line.split(' ').skip(2).take(mv["ply"].as_u64().unwrap() as usize));
        let before = &played[..played.len() - 1];
        let (value, best) = (expected(before), mv["best"].as_str().unwrap());
        let loss = value - (1.0 - expected(&played));
        assert_eq!((&mv["move"], &mv["loss"]), (&json!(played.last()), &json!(loss)), "{line}");
        assert_eq!(mv["judgement"], if loss > 0.0 { json!("blunder") } else { json!(null) });
        assert_eq!(1.0 - expected(&[before, &[best]].concat()), value);
    }
    assert!(moves.len() > 60 && moves.iter().any(|it| it["loss"] == 0.5));
}

#[test]
fn the_table_names_the_blunder_and_sums_up_each_side() {
    let outputs = ["Threads=1", "Threads=3"]
        .map(|it| run(&["review", "-", "--nodes", "3000", "--option", it], FOOLISH).out);
    let out = &outputs[0];
    assert!(
        out.starts_with("Game 1: A <b> - Black (chess), won by White\n") && *out == outputs[1],
        "{out}"
    );
    let row = out.lines().find(|row| row.starts_with("3...")).unwrap();
    assert!(
        row.contains("Nf6") && row.contains("100%") && row.contains("blunder: better is "),
        "{row}"
    );
    assert!(out.contains("\nWhite: 4 moves, ") && out.ends_with(" 1 blunder.\n\n"), "{out}");
}

#[test]
fn notes_are_added_and_nothing_is_lost() {
    let pgn = review(FOOLISH, "noted.pgn").replace('\n', " ");
    for part in [
        "[Note \"mine\"]",
        "{sly}",
        "( 3. Nf3 )",
        "Nf6 $4 $18 {oh} {Black's blunder: from",
        "( 3... Qe7 ) ( 3... ",
        "1 blunder.} 1-0",
    ] {
        assert!(pgn.contains(part), "{part} in {pgn}");
    }
    let game = "(;GM[4]SZ[9]XY[a\\]];B[aa];W[ai];B[ba];W[bi];B[ca];W[ci];B[da](;W[gg]C[why];B[ea])(;W[ee]))";
    let sgf = review(game, "noted.sgf");
    assert!(sgf.starts_with("(;GM[4]SZ[9]XY[a\\]]CA[UTF-8]C[Black: 5 moves"), "{sgf}");
    assert!(
        sgf.contains("(;W[gg]C[why\n\nWhite's blunder")
            && sgf.contains("BM[2];B[ea])(;W[ee])(;W[ea]"),
        "{sgf}"
    );
    for (before, after) in [(FOOLISH, &pgn), (game, &sgf)] {
        let [before, after] =
            [before, after].map(|text| run(&["review", "-", "--nodes", "1", "--json"], text).out);
        assert_eq!(before, after);
    }
    assert!(review(game, "converted.pgn").contains("[Variant \"gomoku:9\"]"));
}

#[test]
fn the_chart_keeps_text_as_text() {
    let svg = review(FOOLISH, "chart.svg");
    assert!(svg.contains("A &lt;b&gt; - Black") && svg.contains("3... Nf6??</text>"), "{svg}");
    let line =
        svg.split("<polyline class='line' points='").nth(1).unwrap().split('\'').next().unwrap();
    assert!(line.split_whitespace().count() == 8 && line.ends_with("720.0,0.0 "), "{line}");
}

#[test]
fn what_cannot_be_done_is_refused_and_leaves_the_output() {
    let (input, old) = (file("to-review.pgn", FOOLISH), file("old-review.sgf", "old"));
    let moves = file("moves.txt", "4453\n");
    for (call, status, cause) in [
        (&[&*input, "--output", &input][..], 2, "another file"),
        (&[&input, "--output", "review.png"], 2, ".pgn, .sgf or .svg"),
        (&[&input, "--output", &old], 1, "SGF is for Go"),
        (&["-", "--output", &old], 1, "holds no game"),
        (&[&moves], 1, "names no game"),
        (&[&moves, "--game", "connect4"], 0, ""),
    ] {
        let result = run(&[&["review", "--nodes", "1"], call].concat(), "");
        assert!(result.status == status && result.err.contains(cause), "{result:?}");
    }
    assert_eq!(fs::read_to_string(old).unwrap(), "old");
}

#[cfg(unix)]
#[test]
fn an_interrupt_keeps_what_has_been_reviewed() {
    let (input, output) = (file("many.pgn", FOOLISH.repeat(5000)), scratch("interrupted.pgn"));
    let _ = fs::remove_file(&output);
    let mut review = Plyad::start(&["review", &input, "--nodes", "20000", "--output", &output]);
    review.until("Game 3");
    crate::driver::signal("INT", review.child.id());
    assert_eq!(review.finish().0, Some(130));
    let written = fs::read_to_string(output).unwrap();
    assert!(written.matches("[White ").count() < 100, "games that were not begun are left out");
    assert!(written.matches("Nf6 $4").count() >= 2 && written.ends_with("1-0\n\n"), "{written}");
}
