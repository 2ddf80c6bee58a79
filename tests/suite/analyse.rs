//! `plyad analyse`, and the rows of `plyad solve` for each move.

use serde_json::json;

use crate::driver::{Dice, Plyad, objects, run};

fn call(words: &str, input: &str) -> String {
    let result = run(&Vec::from_iter(words.split(' ')), input);
    assert_eq!((result.status, &*result.err), (0, ""));
    result.out
}

#[test]
fn rows_and_objects_say_the_same() {
    let input = "6k1/5ppp/8/8/8/8/8/R3K3 w\ne4  e5\nf3 e5 g4 Qh4\n";
    let rows = call("analyse chess --depth 4 --lines 2", input);
    let mut rows = rows.lines();
    let all = objects(&call("analyze chess --depth 4 --lines 2 --json", input));
    for (position, line) in
        all.iter().flat_map(|it| it["lines"].as_array().unwrap().iter().map(move |line| (it, line)))
    {
        let score =
            line.get("mate").map_or(format!("cp {}", line["cp"]), |mate| format!("mate {mate}"));
        let pv =
            Vec::from_iter(line["pv"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()))
                .join(" ");
        let (text, mv) =
            (position["position"].as_str().unwrap(), line["move"].as_str().unwrap_or("-"));
        assert_eq!(
            rows.next().unwrap(),
            format!("{text}\t{mv}\t{score}\t{}\t{pv}", position["nodes"])
        );
    }
    assert_eq!(all[0]["lines"][0], json!({"move": "a1a8", "mate": 1, "pv": ["a1a8"]}));
    assert_eq!(
        (&all[1]["position"], all[1]["lines"].as_array().unwrap().len()),
        (&json!("e4 e5"), 2)
    );
    assert_eq!(all[2]["lines"], json!([{"move": null, "mate": 0, "pv": []}]));
}

#[test]
fn a_label_depends_on_its_position_alone() {
    let mut dice = Dice::new(3);
    for (game, algorithm, nodes) in [
        ("chess", "auto", 3000),
        ("connect4", "auto", 3000),
        ("connect4", "mcts", 500),
        ("go:5", "auto", 20),
    ] {
        let mut engine = Plyad::engine(game, algorithm);
        let mut lines = Vec::from_iter(
            (0..6).map(|plies| engine.wander(plies, &mut dice).replace("position ", "") + "\n"),
        );
        lines.push(lines[5].clone());
        let words = format!("analyse {game} --nodes {nodes} --option Algorithm={algorithm}");
        let apart = String::from_iter(lines.iter().map(|line| call(&words, line)));
        assert_eq!(call(&words, &lines.concat()), apart);
        assert_eq!(call(&(words + " --option Threads=3"), &lines.concat()), apart);
    }
}

#[test]
fn a_solved_line_is_whole() {
    let out = call("analyse tictactoe --json", "b2 b1\n");
    let line = &objects(&out)[0]["lines"][0];
    assert_eq!((&line["mate"], line["pv"].as_array().unwrap().len()), (&json!(3), 5));
}

#[test]
fn the_best_line_is_first_even_if_no_depth_is_finished() {
    let out = call("analyse chess --nodes 1 --lines 4 --json", "e4\n");
    let lines = objects(&out)[0]["lines"].as_array().unwrap().clone();
    assert!(
        lines.len() == 4 && lines.iter().rev().is_sorted_by_key(|it| it["cp"].as_i64()),
        "{out}"
    );
}

#[test]
fn analysis_streams_past_a_bad_line() {
    let mut analyse = Plyad::start(&["analyse", "connect4", "--nodes", "100"]);
    analyse.ask("44", "44\t");
    analyse.ask("9\n121212", "121212\t1\tmate 1\t");
    assert_eq!(analyse.finish(), (Some(1), Vec::new()));
}

#[test]
fn each_move_has_the_value_of_the_position_after_it() {
    for (game, position, flags) in [
        ("connect4:5x4", "3 3 2", ""),
        ("tictactoe", "b2 b1", " --option Threads=2"),
        ("othello:4", "b1", " --margin"),
    ] {
        let rows = objects(&call(&format!("solve {game} --all --json{flags}"), position));
        let mut engine = Plyad::engine(game, "auto");
        engine.send(&format!("position startpos moves {position}"));
        assert_eq!(rows.len(), engine.moves().len());
        let merit = |row: &serde_json::Value| {
            let sign = ["loss", "draw", "win"].iter().position(|it| row["result"] == *it).unwrap()
                as i64
                - 1;
            row["margin"].as_i64().unwrap_or(sign * (100 - row["plies"].as_i64().unwrap_or(0)))
        };
        assert!(rows.is_sorted_by_key(|row| -merit(row)), "{rows:?}");
        for row in &rows {
            let after = format!("{position} {}", row["move"].as_str().unwrap());
            let reply = merit(&objects(&call(&format!("solve {game} --json{flags}"), &after))[0]);
            assert_eq!(
                merit(row),
                if row["margin"].is_null() { reply.signum() - reply } else { -reply },
                "{row}"
            );
        }
    }
}

#[test]
fn a_move_that_is_not_solved_within_the_nodes_says_so() {
    let out = call("solve connect4 --all --nodes 100", "121212");
    assert!(
        out.starts_with("121212\twin\t1\t1\t") && out.contains("121212\tunsolved\t-\t2\t"),
        "{out}"
    );
    assert!(out.lines().skip(2).all(|row| row.contains("\tloss\t2\t")), "{out}");
}
