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
