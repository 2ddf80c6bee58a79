//! Seeded lines of near-miss input: none may panic or hang the engine.

use crate::driver::{Dice, run};

pub const TEMPLATES: &[&str] = &[
    "setoption name Game value mnk:4x3x3",
    "setoption name Game value connect4:5x4",
    "setoption name Game value tictactoe",
    "setoption name UCI_Variant value cfour",
    "setoption name Algorithm value mcts",
    "setoption name Algorithm value alphabeta",
    "setoption name Algorithm value auto",
    "setoption name MultiPV value 3",
    "position startpos moves b2 0,0 P@c1",
    "position startpos moves 1 d d2 2",
    "position fen 3/1x1/o2 x moves a3",
    "position fen ----X-O--",
    "position fen 5/5/2o2/1xx2 o",
    "position fen 7/7/7/7/7/3P3[PPpp] b - - 0 1",
    "go nodes 50 searchmoves a1 1 depth 3 mate 2",
    "go nodes 50 wtime 100 btime 100 winc 1 binc 1 movestogo 3 movetime 9",
    "go nodes 50 solve wdl",
    "setoption name Game value chess",
    "setoption name Skill Level value 7",
    "position startpos moves e2e4 e7e5 g1f3",
    "position fen r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQha d6 0 1 moves e1g1 e8c8",
    "position fen 4k3/8/8/8/8/8/4p3/4K2R w K - bm Rh8; id x;",
    "setoption name Game value GO:3",
    "setoption name Komi value 0.5",
    "setoption name Game value gomoku:6x5",
    "position fen 1x1/xox/1o1 x pass moves A1 pass c3",
    "query record",
    "query moves",
    "query fen",
    "d",
];
const SCRAPS: &[&str] = &[
    " ",
    "\t",
    "\x0c",
    "\0",
    "/",
    ":",
    ",",
    "-",
    "x",
    "o",
    "0",
    "1",
    "9",
    "[",
    "]",
    "@",
    "é",
    "\u{2028}",
    "65536",
    "4294967296",
    "99999999999999999999",
    " -1 ",
    " moves ",
    " value ",
    " fen ",
];

const GTP_TEMPLATES: &[&str] = &[
    "boardsize 3",
    "7 boardsize 7",
    "komi 6.5",
    "play b B2",
    "play w a1",
    "play white pass",
    "genmove b",
    "reg_genmove w",
    "lz-genmove_analyze w interval 10",
    "undo",
    "showboard",
    "fixed_handicap 4",
    "place_free_handicap 5",
    "set_free_handicap a1 b2",
    "time_settings 10 5 1",
    "time_left b 3 1",
    "known_command undo",
];

pub fn mangled(templates: &[&str], dice: &mut Dice) -> Vec<u8> {
    let mut line = dice.pick(templates).as_bytes().to_vec();
    // The node limit stays, so that every search ends.
    let kept = if line.starts_with(b"go ") { "go nodes 50 ".len() } else { 0 };
    for _ in 0..dice.below(3) {
        let at = kept + dice.below(line.len() - kept + 1);
        let end = line.len().min(at + dice.below(3));
        line.splice(at..end, dice.pick(SCRAPS).bytes().take(1 + dice.below(30)));
    }
    line.push(b'\n');
    line
}

#[test]
fn the_engine_survives_and_answers_every_go() {
    let mut dice = Dice::new(3);
    let lines: Vec<_> = (0..20_000).map(|_| mangled(TEMPLATES, &mut dice)).collect();
    let result = run(&["--batch", "--option", "Hash=1"], lines.concat());
    assert_eq!((result.status, result.err.as_str()), (0, ""));
    let answers = result.out.lines().filter(|line| line.starts_with("bestmove")).count();
    assert_eq!(answers, lines.iter().filter(|line| line.starts_with(b"go ")).count());
    assert!(result.out.matches(" pv ").count() > 100, "few lines were valid");
}

#[test]
fn gtp_survives_and_answers_every_line() {
    let mut dice = Dice::new(4);
    let lines =
        (0..5000).flat_map(|_| [b"1".into(), b" ".into(), mangled(GTP_TEMPLATES, &mut dice)]);
    let input: Vec<u8> =
        [b"plyad-nodes 10\n".to_vec()].into_iter().chain(lines).flatten().collect();
    let result = run(&["--batch", "--option", "Hash=1"], input);
    assert_eq!((result.status, result.err.as_str()), (0, ""));
    let count = |start| result.out.lines().filter(|line| line.starts_with(start)).count();
    assert!(count("=1") > 1000 && count("=1") + count("?1") == 5000);
}
