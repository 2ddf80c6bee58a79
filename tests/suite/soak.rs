//! Seeded commands, valid and not, with stops at random moments. `PLYAD_SOAK` sets their number.

use crate::driver::{ALGORITHMS, Dice, Plyad};
use crate::garbage::{TEMPLATES, mangled};

const GAMES: [&str; 9] = [
    "chess",
    "tictactoe",
    "mnk:6x5x4",
    "mnk:12x12x6",
    "gomoku",
    "connect4",
    "connect4:9x7",
    "go:5",
    "go:13",
];
const SEARCHES: [&str; 12] = [
    "go",
    "go infinite",
    "go ponder wtime 50 btime 50",
    "go solve",
    "go solve wdl",
    "go mate 3",
    "go depth 2",
    "go nodes 300",
    "go movetime 1",
    "go wtime 3 btime -3",
    "go nodes -1",
    "go searchmoves z99",
];

fn command(dice: &mut Dice) -> Vec<u8> {
    let set = |name: &str, value: &str| format!("setoption name {name} value {value}");
    let text = match dice.below(20) {
        0 => set("Game", dice.pick(&GAMES)),
        1 => set("Algorithm", dice.pick(&ALGORITHMS)),
        2 => set(
            dice.pick(&["Threads", "Hash", "MultiPV", "Seed"]),
            dice.pick(&["1", "2", "3", "0"]),
        ),
        3 => set(
            dice.pick(&["OwnBook", "Ponder", "Playout"]),
            dice.pick(&["true", "false", "uniform", "policy"]),
        ),
        4 => set("Skill Level", dice.pick(&["20", "20", "20", "3"])),
        5..8 => dice
            .pick(&["stop", "ponderhit", "ucinewgame", "position startpos", "query board"])
            .into(),
        8..13 => dice.pick(&SEARCHES).into(),
        _ => return mangled(TEMPLATES, dice),
    };
    (text + "\n").into_bytes()
}

#[test]
fn each_go_gets_one_bestmove_and_memory_stays_flat() {
    let total = std::env::var("PLYAD_SOAK").map_or(3000, |count| count.parse().unwrap());
    let (mut engine, mut dice) = (Plyad::start(&["--option", "Hash=2"]), Dice::new(5));
    let (mut sent, mut moves, mut most) = (0, 0, [0; 2]);
    while sent < total {
        let lines: Vec<_> = (0..=dice.below(8)).map(|_| command(&mut dice)).collect();
        lines.iter().for_each(|line| engine.send_bytes(line));
        sent += lines.len();
        // Each round trip lets the search run a little longer.
        let mut replies: Vec<String> =
            (0..dice.below(6).pow(2)).flat_map(|_| engine.ask("isready", "readyok")).collect();
        // No other reply ends like that of `help`, and it waits its turn.
        replies.extend(engine.ask("stop\nhelp", "quit "));
        let answers: Vec<_> =
            replies.iter().filter_map(|line| line.strip_prefix("bestmove ")).collect();
        assert_eq!(
            answers.len(),
            lines.iter().filter(|line| line.starts_with(b"go")).count(),
            "{replies:#?}"
        );
        assert!(!replies.iter().any(|line| line.contains("a bug")), "{replies:#?}");

        // Playing on leads to positions that no template has.
        if let Some(mv) = answers.last().filter(|&&mv| mv != "(none)") {
            moves += 1;
            let fen = engine.ask("query fen\nhelp", "quit ").swap_remove(0);
            let mv = mv.split(' ').next().unwrap();
            engine
                .send(&format!("position fen {} moves {mv}", fen.trim_start_matches("response ")));
        }
        let half = &mut most[usize::from(sent > total / 2)];
        *half = engine.resident_kib().unwrap_or(0).max(*half);
    }
    println!("{sent} commands, {moves} rounds with a move; at most {most:?} KiB in each half");
    assert!(moves > total / 50, "only {moves} searches gave a move");
    assert!(most[1] < most[0] + (16 << 10), "memory grew: {most:?}");
    assert_eq!(engine.finish().0, Some(0));
}
