//! `plyad review`.

use std::fs;

use serde_json::json;

use crate::driver::{Plyad, file, folder, objects, run, scratch};

const FOOLISH: &str = "[White \"A <b>\"]\n[Note \"mine\"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 {sly} (3. Nf3) Nf6 $18 {oh} (3... Qe7) 4. Qxf7# 1-0\n";

fn review(contents: &str, output: &str) -> String {
    let path = format!("{}/{output}", folder(&format!("review {output}")));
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
fn a_mate_that_is_found_later_is_laid_at_the_move_that_allowed_it() {
    let evergreen = "[FEN \"1r2k1r1/pbppnp1p/1bn2P2/7q/Q7/B1PB1N2/P4PPP/R3R1K1 w - - 1 19\"]\n\
        19. Rad1 Qxf3 20. Rxe7+ Nxe7 21. Qxd7+ Kxd7 22. Bf5+ Ke8 23. Bd7+ Kf8 24. Bxe7# 1-0";
    let moves = objects(&run(&["review", "-", "--nodes", "100000", "--json"], evergreen).out);
    let blunders = moves.iter().filter(|it| it["judgement"] == "blunder");
    assert_eq!(Vec::from_iter(blunders.map(|it| &it["move"])), ["h5f3"]);
    assert!(moves[0]["accuracy"].as_u64() > moves[1]["accuracy"].as_u64());
}

/// White is a queen up throughout, and twice passes over a mate in one.
const HESITANT: &str =
    "[FEN \"7k/8/5K2/8/8/8/8/6Q1 w - - 0 1\"]\n1. Qg2 Kh7 2. Qg3 {sure} Kh8 3. Qg7# 1-0";

#[test]
fn a_missed_mate_is_mentioned_although_the_game_stays_won() {
    let moves = objects(&run(&["review", "-", "--nodes", "3000", "--json"], HESITANT).out);
    let missed = Vec::from_iter(moves.iter().map(|it| it["missed_mate"].as_u64()));
    assert_eq!(missed, [Some(1), None, Some(1), None, None]);
    assert!(moves.iter().all(|it| it["judgement"].is_null() && it["accuracy"] == 100));
    let out = run(&["review", "-", "--nodes", "3000"], HESITANT).out;
    assert!(out.contains("slip: better is Qg7# (a mate in 1 is missed)"), "{out}");
}

#[test]
fn a_review_replaces_its_own_notes_and_no_others() {
    let marked = FOOLISH.replace("Nf6 ", "Nf6?? ");
    let sgf = "(;GM[4]SZ[9];B[aa];W[ai];B[ba];W[bi];B[ca];W[ci];B[da](;W[gg]C[why];B[ea])(;W[ea]))";
    for (game, name) in [
        (FOOLISH, "again.pgn"),
        (&marked, "again.pgn"),
        (HESITANT, "again.pgn"),
        (sgf, "again.sgf"),
    ] {
        let once = review(game, name);
        assert_eq!(review(&once, name), once);
    }
    // The first release wrote these notes, twice, on a move that is sound.
    let note = "{White's mistake: from 60% to\n45%. Better is d4.} ";
    let summary = "White: 1 move, mean loss 0.150, 0 inaccuracies, 1 mistake, 0 blunders.";
    let old = format!(
        "1. e4 $2 {{mine}} {note}{note}(1. d4 {{kept}}) (1. d4 d5) (1. d4 d5) {{{summary}}} *"
    );
    assert!(
        review(&old, "old.pgn")
            .contains("1. e4 {mine} ( 1. d4 {kept} ) {White: 1 move, mean loss 0.0")
    );
    let agreed = "1. e4 $4 {White's blunder: from 60% to 5%. Better is d4. (Agreed.)} (1. d4) *";
    assert!(review(agreed, "agreed.pgn").contains("1. e4 $4 {White: "));
    assert!(review(&marked, "marked.pgn").contains("(Agreed.)"));
}

#[test]
fn the_output_never_takes_the_place_of_other_games() {
    let (folder, games) = (folder("over games"), format!("{FOOLISH}\n[Event \"a\"]\n1. e5 *\n"));
    let path = format!("{folder}/g.pgn");
    fs::write(&path, &games).unwrap();
    let call = ["review", "-", "--nodes", "1", "--output", &path];
    if cfg!(target_os = "linux") {
        let mut command = std::process::Command::new(crate::driver::BINARY);
        let output = command.args(call).stdin(fs::File::open(&path).unwrap()).output().unwrap();
        assert!(output.status.code() == Some(2) && fs::read_to_string(&path).unwrap() == games);
    }
    assert!(run(&call, &games).err.contains("g.old1.pgn"));
    assert_eq!(fs::read_to_string(format!("{folder}/g.old1.pgn")).unwrap(), games);
    assert_eq!(run(&call, FOOLISH).err, "", "a review of the same games needs no copy");
    assert_eq!(fs::read_dir(folder).unwrap().count(), 2);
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
        (&[&input, "--output", "review.png"], 2, ".pgn, .pdn, .sgf or .svg"),
        (&[&input, "--output", &old], 1, "has no SGF, but PGN is for any game"),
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

#[test]
fn go_is_judged_by_points_even_once_the_game_is_decided() {
    // With so much komi, nothing changes who wins. White's pass throws a corner away all the same.
    let sgf = "(;GM[1]SZ[9]KM[60.5]RU[Chinese];B[ee];W[cc];B[gc];W[cg];B[cd];W[];B[dc])";
    let (input, output) =
        (crate::driver::file("decided.sgf", sgf), scratch("decided-reviewed.sgf"));
    let _ = std::fs::remove_file(&output);
    let review = |path: &str| {
        run(&["review", path, "--nodes", "200", "--json", "--output", &output], "").out
    };
    let pass = &crate::driver::objects(&review(&input))[5];
    assert!(
        pass["loss"].as_f64().unwrap() < 0.05 && pass["points"].as_f64().unwrap() >= 3.0,
        "{pass}"
    );
    assert!(pass["judgement"].is_string());
    // A second review replaces the notes of the first.
    let first = std::fs::read_to_string(&output).unwrap();
    review(&output);
    assert!(
        first.contains("points are lost") && first == std::fs::read_to_string(&output).unwrap()
    );
}

#[test]
fn a_pass_among_dead_stones_loses_nothing_under_the_default_rules() {
    let sgf = "(;GM[1]SZ[9]KM[7.5]AB[ba:bi][da:ei]AW[fa:fi][ha:hi][ae]PL[B];B[];W[])";
    let path = crate::driver::file("dead-stone.sgf", sgf);
    let out = run(&["review", &path, "--nodes", "100", "--json", "--option", "Rules=area"], "").out;
    let pass = &crate::driver::objects(&out)[0];
    assert!(pass["judgement"].is_null() && pass["loss"].as_f64().unwrap() < 0.05, "{pass}");
}
