//! `plyad solve`.

use crate::driver::{Plyad, run, scratch};

/// The output without the node counts.
fn values(out: &str) -> Vec<&str> {
    out.lines().map(|line| line.rsplit_once('\t').unwrap().0).collect()
}

#[test]
fn it_reads_moves_and_fens_and_goes_on_after_a_bad_line() {
    let input =
        "# openings\nb2 b1 a1 a2\n\nb2 b2\nxx1/oo1/3 x # x wins\nxxx/oo1/3\n3/3\nxx-oo---x\n";
    let result = run(&["solve", "tictactoe"], input);
    let expected = [
        "b2 b1 a1 a2\twin\t1\tc3",
        "xx1/oo1/3 x\twin\t1\tc3",
        "xxx/oo1/3\tloss\t0\t-",
        "xx-oo---x\twin\t1\tc2",
    ];
    assert_eq!((result.status, values(&result.out)), (1, expected.to_vec()));
    let errors: Vec<_> = result.err.lines().collect();
    assert_eq!(errors[0], "plyad: line 4: illegal move 'b2' at ply 2: b2 is occupied");
    assert_eq!(errors[1..], ["plyad: line 7: bad FEN '3/3': it has 2 rows, and the board has 3"]);
}

#[test]
fn a_run_of_digits_is_columns() {
    let result = run(&["solve", "connect4"], "121212\n1 2 1 2 1 2");
    assert_eq!(values(&result.out), ["121212\twin\t1\t1", "1 2 1 2 1 2\twin\t1\t1"]);
    let result = run(&["solve", "connect4", "--wdl"], "121212");
    assert_eq!((result.status, values(&result.out)), (0, vec!["121212\twin\t-\t1"]));
}

#[test]
fn a_bad_line_is_blamed_on_the_right_word() {
    let result = run(&["solve", "connect4"], "4453 -2\nstartpos 4\nSTARTPOS MOVES 9\nfen 7/7 x");
    let causes = ["'-2'", "found '4'", "illegal move '9'", "it has 2 rows"];
    assert_eq!(result.err.lines().count(), causes.len());
    assert!(result.err.lines().zip(causes).all(|(line, cause)| line.contains(cause)), "{result:?}");
}

#[test]
fn the_way_that_a_file_was_saved_changes_nothing() {
    let clean = "startpos\nb2 b1\n";
    let messy = "\u{feff}startpos  \r\n\r\n b2\tb1";
    let expected = run(&["solve", "tictactoe"], clean).out;
    assert_eq!(expected.lines().count(), 2);
    for bytes in [
        messy.as_bytes().to_vec(),
        clean.replace('\n', "\r").into(),
        messy.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        messy.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ] {
        let path = scratch("positions.txt");
        std::fs::write(&path, bytes).unwrap();
        assert_eq!(run(&["solve", "tictactoe", &path], "").out, expected);
    }
}

#[test]
fn each_result_comes_before_the_next_line_is_read() {
    let mut solver = Plyad::start(&["solve", "tictactoe"]);
    assert!(solver.ask("startpos", "startpos")[0].starts_with("startpos\tdraw\t-\t"));
    assert!(solver.ask("b2 b1", "b2")[0].starts_with("b2 b1\twin\t5\t"));
}

#[test]
fn a_first_line_of_one_letter_is_answered_at_once() {
    assert!(Plyad::start(&["solve", "connect4:4x4"]).ask("4", "4")[0].starts_with("4\tdraw"));
}

#[cfg(unix)]
#[test]
fn under_nohup_a_hang_up_ends_nothing() {
    use crate::driver::{BINARY, signal};
    let mut solver =
        Plyad::start_program("nohup", &[BINARY, "solve", "connect4:6x5", "--option", "Threads=2"]);
    solver.ask("121212", "121212");
    signal("HUP", solver.child.id());
    assert!(solver.ask("startpos", "startpos")[0].starts_with("startpos\tdraw"));
    assert_eq!(solver.finish().0, Some(0));

    let call = "match tictactoe auto mcts --nodes 99 --games 40 --output /dev/stdout".split(' ');
    let mut runner =
        Plyad::start_program("nohup", &[BINARY].into_iter().chain(call).collect::<Vec<_>>());
    runner.until("startpos");
    signal("HUP", runner.child.id());
    runner.until("auto against mcts, 40 games");
}

#[test]
fn threads_change_nothing_but_the_time() {
    let input = "startpos\n11\n999\n3324\n".repeat(3) + &"33332\n".repeat(1500);
    let [alone, together] = ["Threads=1", "Threads=3"]
        .map(|it| run(&["solve", "connect4:6x5", "--option", it], &input));
    let results = |out: &str| {
        out.lines().map(|it| it.rsplitn(3, '\t').last().unwrap().to_string()).collect::<Vec<_>>()
    };
    assert_eq!(results(&alone.out).len(), 1509);
    assert_eq!((results(&alone.out), alone.err), (results(&together.out), together.err));

    let mut engine = Plyad::engine("connect4:6x4", "auto");
    engine.set("Threads", 3);
    assert_eq!(engine.go("solve").verdict(), "solved loss 24");
}

#[test]
fn a_position_that_takes_too_long_is_unsolved() {
    for threads in ["Threads=1", "Threads=2"] {
        let args = ["solve", "connect4:9x7", "--movetime", "20", "--option", threads];
        let result = run(&args, "startpos\n121212");
        assert_eq!(
            (result.status, values(&result.out)),
            (0, vec!["startpos\tunsolved\t-\t-", "121212\twin\t1\t1"])
        );
    }
}

#[test]
fn the_book_is_for_play_only() {
    let mut engine = Plyad::engine("connect4", "auto");
    engine.set("OwnBook", true);
    assert_eq!(engine.go("nodes 1000").number("nodes"), 0);
    assert!(engine.go("solve wdl nodes 1000").verdict().starts_with("unsolved"));
    // The only first move that wins, and the same reply to a move and its mirror image.
    assert_eq!(engine.go("nodes 1").best(), "4");
    let [left, right] = [3, 5].map(|column| {
        engine.send(&format!("position startpos moves 4 {column}"));
        engine.go("nodes 1").best().parse::<u8>().unwrap()
    });
    assert_eq!(left + right, 8);
}

#[cfg(unix)]
#[test]
fn an_interrupt_keeps_the_rows_that_wait_behind_a_hard_one() {
    use std::io::{BufRead, BufReader, Write};

    let mut command = std::process::Command::new(crate::driver::BINARY);
    command
        .args(["solve", "connect4:9x7", "--option", "Threads=2"])
        .env("RUST_LOG", "plyad::search=debug");
    let pipe = std::process::Stdio::piped;
    let mut child = command.stdin(pipe()).stdout(pipe()).stderr(pipe()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(b"startpos\n445566\n121212\n121212\n").unwrap();
    // The second easy search starts only once the first has been handed in. One more may be a helper's.
    let mut log = BufReader::new(child.stderr.take().unwrap()).lines();
    log.by_ref().filter(|line| line.as_ref().unwrap().contains("searched")).nth(2);
    std::thread::spawn(move || log.count());
    crate::driver::signal("INT", child.id());
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert!(output.stdout.starts_with(b"445566\twin\t1\t"), "{output:?}");
}

#[test]
fn a_number_with_a_side_to_move_is_a_fen() {
    assert!(run(&["solve", "mnk:12x1x3"], "12 x").out.starts_with("12 x\tdraw"));
}
