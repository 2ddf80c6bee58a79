//! Text from users and from other programs is shown, and never obeyed by the terminal.

use crate::driver::{folder, run_in};

/// Two ways to begin an escape sequence, and the bell.
const NASTY: &str = "\u{1b}]0;x\u{7}\u{9b}2J";

#[test]
#[cfg(unix)]
fn control_characters_are_spelled_out() {
    let place = folder("terminal");
    let epd = "7k/5Q2/6K1/8/8/8/8/8 w - - id \"@\";";
    let engine = "while read -r line; do case $line in uci) echo 'id name @'; echo uciok;; \
        isready) echo readyok;; go*) echo 'bestmove @';; esac; done";
    std::fs::write(format!("{place}/engine"), engine.replace('@', NASTY)).unwrap();
    for (call, input) in [
        ("analyse|chess|--nodes|9", epd),
        ("solve|chess|--nodes|900", epd),
        ("solve|chess|@", ""),
        ("match|chess|sh engine|auto|--games|1|--nodes|9|--output|@.pgn", ""),
        ("play|--two-players", "@\nsave @\nload @@\nfen @\n"),
        ("play|--load|@@", ""),
        ("play|--level|@", ""),
        ("tree|tictactoe|--output|@/a.svg", ""),
        ("compare|tictactoe|--position|@", ""),
        ("train|tictactoe|--only|fit|--output|net|--data|@@", ""),
        ("--@", ""),
    ] {
        let args = Vec::from_iter(call.split('|').map(|word| word.replace('@', NASTY)));
        let result = run_in(&place, &args, input.replace('@', NASTY));
        let text = result.out + &result.err;
        let is_raw = |symbol: char| symbol.is_control() && !matches!(symbol, '\n' | '\t');
        assert!(text.contains("\\u{1b}") && !text.contains(is_raw), "{call}: {text:?}");
    }
}
