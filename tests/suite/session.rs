//! The order of replies, and the limits of a search.

use std::io::Write;
use std::process::Stdio;

use crate::driver::{ALGORITHMS, BINARY, Plyad, run, spawn};

const GAMES: [&str; 5] = ["chess", "go:5", "tictactoe", "connect4", "mnk:15x15x5"];

/// The first words of the replies, without the reports on searches.
fn gist(lines: &[String]) -> Vec<&str> {
    let replies = lines.iter().filter(|line| !line.starts_with("info depth"));
    replies.map(|line| line.split(' ').next().unwrap()).collect()
}

#[test]
fn every_algorithm_honours_every_limit() {
    for (game, algorithm) in GAMES.iter().flat_map(|game| ALGORITHMS.map(|name| (game, name))) {
        let mut engine = Plyad::engine(game, algorithm);
        let moves = engine.moves();
        for limits in [
            "depth 0",
            "nodes 0",
            "movetime 0",
            "movetime 20",
            "mate 1 nodes 3000",
            "wtime 1 btime 1",
            "wtime 100",
            "btime 100",
            "wtime 200 btime -1700",
            "p1time 200 p2time 200 p1inc 5 p2inc 5 movestogo 0",
        ] {
            let reply = engine.go(limits);
            assert!(moves.iter().any(|mv| mv == reply.best()), "{game} {algorithm} {limits}");
            assert_eq!(reply.after("pv")[0], reply.best());
        }
        assert!(engine.go("nodes 777").number("nodes") <= 777, "{game} {algorithm}");
        let reply = engine.go("depth 2");
        match (*game, algorithm) {
            (_, "mcts" | "montecarlo") | ("go:5", "auto") => assert!(reply.number("nodes") <= 400),
            _ => assert_eq!(reply.number("depth"), 2),
        }
        let only = &moves[1..3];
        let reply = engine.go(&format!("searchmoves {} nodes 500", only.join(" ")));
        assert!(only.iter().any(|mv| mv == reply.best()), "{game} {algorithm}");
    }
}

#[test]
fn an_infinite_search_answers_only_when_stopped() {
    for (game, algorithm) in GAMES.iter().flat_map(|game| ALGORITHMS.map(|name| (game, name))) {
        let mut engine = Plyad::engine(game, algorithm);
        engine.set("Threads", 2);
        engine.send("go infinite");
        for _ in 0..20 {
            assert_eq!(gist(&engine.ask("isready", "readyok")), ["readyok"]);
        }
        assert_eq!(gist(&engine.ask("stop", "bestmove")), ["bestmove"]);
        assert_eq!(engine.finish(), (Some(0), vec![]));
    }
}

#[test]
fn other_commands_wait_for_the_search() {
    let mut engine = Plyad::engine("connect4", "auto");
    engine.send("go infinite\nsetoption name Hash value 32\nquery p1turn\nisready\nstop\nuci");
    let lines = engine.until("option name Hash");
    assert_eq!(gist(&lines)[..3], ["readyok", "bestmove", "response"]);
    assert!(lines.last().unwrap().contains("default 32"));
}

#[test]
fn stop_ends_the_searches_before_it_and_none_after() {
    let mut engine = Plyad::engine("connect4", "mcts");
    engine.send("stop\ngo infinite\ngo solve\ngo infinite\nstop\ngo nodes 30000");
    for _ in 0..3 {
        engine.until("bestmove");
    }
    assert!(engine.until("bestmove").iter().any(|line| line.contains(" nodes 30000 ")));
    assert_eq!(engine.finish(), (Some(0), vec![]));
}

#[test]
fn pondering_waits_for_ponderhit() {
    let mut engine = Plyad::engine("connect4", "alphabeta");
    engine.set("Ponder", true);
    assert_eq!(gist(&engine.ask("go ponder movetime 0", "info depth 8")), [""; 0]);
    assert!(engine.ask("ponderhit", "bestmove").last().unwrap().contains(" ponder "));

    // Even a search that has nothing more to find.
    engine.ask("go ponder depth 2", "info depth 1");
    assert_eq!(gist(&engine.ask("isready", "readyok")), ["readyok"]);
    engine.ask("ponderhit", "bestmove");

    engine.ask("ugi", "ugiok");
    assert_eq!(engine.go("depth 5").0.last().unwrap().split(' ').count(), 2);
}

#[test]
fn at_the_end_of_input_finite_searches_finish_and_infinite_ones_stop() {
    let mut engine = Plyad::engine("connect4", "montecarlo");
    engine.send("go nodes 200000\ngo infinite\ngo ponder\ngo movetime 20");
    let (status, lines) = engine.finish();
    assert_eq!((status, gist(&lines)), (Some(0), vec!["bestmove"; 4]));
    assert!(lines[0].contains(" nodes 200000 "));
}

#[test]
fn quit_answers_each_search_and_exits() {
    let mut engine = Plyad::engine("connect4", "minimax");
    engine.send("go solve\ngo perft 30\ngo infinite\nquit\nisready");
    let (status, lines) = engine.finish();
    assert_eq!((status, gist(&lines)), (Some(0), vec!["info", "bestmove", "info", "bestmove"]));
}

#[test]
fn a_spoiled_line_spoils_only_itself() {
    let long = "b2 ".repeat(400_000);
    let mut input = format!("\u{feff}isready\r\nposition startpos moves {long}\ngo\n").into_bytes();
    input.extend(b"position startpos\nis\xffready\ngo \xff\nquery p1turn");
    let out = run(&["--batch", "--game", "tictactoe"], input).out;
    let expected = ["readyok", "1 MiB", "1 MiB", "(none)", "UTF-8", "UTF-8", "(none)", "true"];
    assert_eq!(out.lines().count(), expected.len(), "{out}");
    assert!(out.lines().zip(expected).all(|(line, end)| line.ends_with(end)), "{out}");
}

#[test]
fn a_flood_behind_an_infinite_search_loses_no_command() {
    let input = format!("go infinite\n{}", "query p1turn\n".repeat(80_000));
    let out = run(&[], input).out;
    assert_eq!(out.matches("the search is stopped").count(), 1);
    assert_eq!((out.matches("bestmove").count(), out.matches("response").count()), (1, 80_000));
}

#[test]
fn multi_pv_lines_come_in_order_at_one_depth() {
    for algorithm in ALGORITHMS {
        let mut engine = Plyad::engine("connect4", algorithm);
        engine.set("MultiPV", 3);
        let lines = engine.go("nodes 20000").0;
        let field = |line: &str, index| line.split(' ').nth(index).unwrap().parse::<u32>().unwrap();
        let mut last_depth = 0;
        for group in lines[..lines.len() - 1].chunks(3) {
            let depth = field(&group[0], 2);
            let seen: Vec<_> = group.iter().map(|line| (field(line, 2), field(line, 6))).collect();
            assert_eq!(seen, [(depth, 1), (depth, 2), (depth, 3)], "{algorithm}");
            assert!(depth >= std::mem::replace(&mut last_depth, depth), "{algorithm}");
        }
    }
}

#[test]
fn mcts_goes_on_when_its_tree_is_full_and_reuses_it() {
    let mut engine = Plyad::engine("connect4", "mcts");
    engine.set("Hash", 1);
    assert_eq!(engine.go("nodes 100000").number("nodes"), 100_000);
    engine.send("position startpos moves 4 4");
    assert!(engine.go("nodes 1").after("pv").len() > 3);
    assert!(engine.go("solve").verdict().starts_with("unsolved"));
    engine.send("ucinewgame");
    assert_eq!(engine.go("nodes 1").after("pv").len(), 1);
}

#[test]
fn the_seed_settles_the_random_choices() {
    for algorithm in ["montecarlo", "mcts"] {
        let search = |seed| {
            let args =
                ["--batch", "--game", "connect4", "--algorithm", algorithm, "--option", seed];
            run(&args, "setoption name MultiPV value 7\ngo nodes 2000").out
        };
        assert_eq!(search("Seed=1"), search("Seed=1"));
        assert_ne!(search("Seed=1"), search("Seed=2"));
    }
}

#[test]
fn a_closed_stdout_ends_the_engine_even_in_a_search() {
    let mut child = spawn(BINARY, &[], Stdio::piped());
    drop(child.stdout.take());
    child.stdin.as_mut().unwrap().write_all(b"go infinite\n").unwrap();
    let _open_input = child.stdin.take();
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[cfg(target_os = "linux")]
#[test]
fn a_hash_that_the_system_will_not_give_is_refused() {
    let input = "setoption name Hash value 100000\ngo depth 2";
    let out =
        crate::driver::run_program("sh", &["-c", "ulimit -v 4000000; exec \"$0\"", BINARY], input)
            .out;
    assert!(out.starts_with("info string error: the system will not give 100000 MiB"), "{out}");
    assert!(out.contains(" pv ") && out.matches("error:").count() == 1, "{out}");
}
