//! The order of replies, and the limits of a search.

use std::io::Write;
use std::process::Stdio;

use crate::driver::{ALGORITHMS, BINARY, Plyad, run, spawn};

const GAMES: [&str; 7] =
    ["othello", "chess", "go:5", "tictactoe", "connect4", "gomoku", "mnk:15x15x6"];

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
fn go_skips_what_it_cannot_read_and_says_so() {
    let mut engine = Plyad::engine("chess", "auto");
    for (limits, skipped) in [
        ("wtime 1000 btime 1000 foo", "'foo'"),
        ("wtime 1000 btime 1000 movestogo -1", "'movestogo'"),
        ("winc depth 2", "'winc'"),
        ("nodes many depth 2", "'many'"),
        ("depth 2 searchmoves e2e5 a2a3", "'e2e5'"),
    ] {
        let reply = engine.go(limits);
        let notices: Vec<_> =
            reply.0.iter().filter(|line| line.starts_with("info string notice: ")).collect();
        assert!(notices.len() == 1 && notices[0].contains(skipped), "{reply:?}");
        assert!(engine.moves().iter().any(|mv| mv == reply.best()), "{reply:?}");
        assert!(!limits.contains("a2a3") || reply.best() == "a2a3");
    }
}

#[test]
fn a_zero_beside_a_real_limit_means_none() {
    let mut engine = Plyad::engine("chess", "auto");
    for zero in ["nodes 0", "movetime 0", "mate 0", "wtime 0 btime 0 winc 0 binc 0 movestogo 0"] {
        assert_eq!(engine.go(&format!("{zero} depth 9")).number("depth"), 9, "{zero}");
    }
    assert_eq!(engine.go("depth 0 nodes 5000").number("nodes"), 5000);
    assert!(engine.go("wtime -20 btime -20 depth 200").number("depth") < 200);
}

#[test]
fn a_run_of_columns_is_read_as_moves() {
    let mut engine = Plyad::engine("connect4", "auto");
    engine.send("position startpos moves 4453 1");
    assert_eq!(engine.query("played"), "4 4 5 3 1");
    assert!(engine.ask("position startpos moves 4483", "info")[0].contains("'8' at ply 3"));
    assert!(
        run(&["play", "connect4"], "44\n").out.contains("Not played: that is more than one move")
    );
}

#[test]
fn max_move_time_caps_a_long_clock_in_every_dialect() {
    for (input, answer) in [
        ("go wtime 999999999 btime 999999999", "bestmove "),
        ("time_settings 0 43200 1\ngenmove b", "= "),
        ("INFO timeout_turn 99999999\nSTART 15\nTURN 7,7", "MESSAGE"),
    ] {
        let mut engine = Plyad::start(&["--option", "Max Move Time=20"]);
        engine.ask(input, answer);
        assert_eq!(engine.finish().0, Some(0));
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

#[cfg(unix)]
#[test]
fn an_engine_whose_client_has_gone_ends_even_in_a_silent_search() {
    for (first, search) in [
        ("time_settings 0 43200 1", "genmove b"),
        ("START 15", "INFO timeout_turn 99999999\nTURN 7,7"),
        ("isready", "setoption name Algorithm value montecarlo\ngo movetime 99999999"),
    ] {
        let mut child = spawn(BINARY, &[], Stdio::piped());
        writeln!(child.stdin.take().unwrap(), "{first}\n{search}").unwrap();
        std::io::Read::read_exact(&mut child.stdout.take().unwrap(), &mut [0]).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(1), "{search}");
    }
}

#[test]
fn far_more_threads_than_cores_still_search() {
    let mut engine = Plyad::engine("chess", "auto");
    engine.set("Threads", 256);
    assert!(engine.go("nodes 400000").number("depth") >= 7);
}

#[cfg(target_os = "linux")]
#[test]
fn a_short_search_of_a_cold_table_touches_little_of_it() {
    let mut engine = Plyad::start(&["--option", "Hash=2048"]);
    engine.ask("START 15\nINFO timeout_turn 100\nTURN 7,7", "MESSAGE");
    assert!(engine.resident_kib().unwrap() < 100 << 10);
}

#[cfg(target_os = "linux")]
#[test]
fn threads_that_find_no_room_are_done_without() {
    let input = "setoption name Hash value 1500\nsetoption name Threads value 256\ngo nodes 999\ngo nodes 999";
    for algorithm in ["mcts", "alphabeta"] {
        let args = ["-c", "ulimit -v 2000000; exec \"$0\" --algorithm $1", BINARY, algorithm];
        let result = crate::driver::run_program("sh", &args, input);
        assert_eq!((result.status, result.out.matches("bestmove").count()), (0, 2));
        assert!(!result.out.contains("error"), "{result:?}");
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

#[test]
fn an_options_name_may_have_spaces_underscores_or_neither() {
    for name in ["Move Overhead", "MoveOverhead", "move_overhead"] {
        let input = "setoption name UCI Elo value 900\nsetoption name SkillLevel value 3\nuci";
        let out = run(&["--option", &format!("{name}=77")], input).out;
        for value in [
            "Overhead type spin default 77",
            "Elo type spin default 900",
            "Level type spin default 3",
        ] {
            assert!(out.contains(value), "{out}");
        }
    }
    let games = crate::driver::file("option-names.pgn", "");
    let call = "match chess auto auto --games 1 --nodes 9 --option UCIChess960=true --option1 Skill_Level=1 --output";
    let result = run(&Vec::from_iter(call.split(' ').chain([&*games])), "");
    assert!(std::fs::read_to_string(games).unwrap().contains("960\"]"), "{result:?}");
}
