//! PGN and SGF, as people and servers really write them.

use std::fs;

use crate::driver::{file, folder, objects, run, scratch};
use crate::go::gtp;

/// The moves of each game that is read, and the errors.
fn moves(contents: impl AsRef<[u8]>) -> (Vec<String>, String) {
    let result = run(&["review", "-", "--nodes", "1", "--json", "--option", "Hash=1"], contents);
    let moves = objects(&result.out);
    let games = moves.chunk_by(|a, b| a["game"] == b["game"]);
    let line = |game: &[serde_json::Value]| {
        Vec::from_iter(game.iter().map(|it| it["move"].as_str().unwrap())).join(" ")
    };
    assert_eq!(result.status, i32::from(!result.err.is_empty()), "{result:?}");
    (games.map(line).collect(), result.err)
}

fn assert_reads(contents: impl AsRef<[u8]>, expected: &[&str]) {
    let (games, errors) = moves(&contents);
    assert_eq!(
        (games, &*errors),
        (Vec::from_iter(expected.iter().map(|it| it.to_string())), ""),
        "{}",
        String::from_utf8_lossy(contents.as_ref())
    );
}

/// An SGF as Plyad writes it again, from its size on.
fn reprinted(name: &str, contents: impl AsRef<[u8]>) -> String {
    let replies = gtp(&format!("loadsgf {}|printsgf", file(name, contents)));
    if replies[0] == "=" {
        replies[1].split_once("CA[UTF-8]").unwrap().1.into()
    } else {
        replies[0].clone()
    }
}

#[test]
fn pgn_is_read_with_all_that_people_put_in_it() {
    let line = "e2e4 e7e5 g1f3 b8c6 f1c4 g8f6 e1g1";
    for text in [
        "[Event \"?\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Nf6 4. O-O *\n",
        "1.e4 e5 2.Nf3 Nc6 3.Bc4 Nf6 4.0-0",
        "12.03.2024 (;-)\n{An intro} 1. e4 e5 2. Nf3± Nc6\n3. Bc4 Nf6 4. O-O 1:0 {on time}",
        "From: a friend\n\n[White \"A \"B\" C\\\"]\r[Black \"\"]\r1 e2-e4 e7-e5 2 Ng1-f3 Nbc6 3 ♗c4 ♞f6 4 O-O 1–0\r-- \rSent by mail",
        "%escape\n[Event \"x\"]\n\n{Before (it} 1. e4! $1 {a [%clk 0:01:00] ; b} e5?! ; c }\n2. Nf3 +- (2. f4 exf4 (2... d5 {)}) 3. Nf3 1-0)\n2... Nc6 (=) 3. Bc4 N 3. ... Nf6 4. O-O!! ½-½",
    ] {
        assert_reads(text, &[line]);
    }
    assert_reads(
        "[FEN \"4k3/2P5/8/3pP3/8/8/8/4K3 w - d6 0 9\"]\n9. exd6 e.p. Kf7 10. c8=N *",
        &["e5d6 e8f7 c7c8n"],
    );
    assert_reads(
        "[Variant \"Chess960\"]\n[FEN \"1r2k3/8/8/8/8/8/8/1R2K3 w Qq - 0 1\"]\n1. O-O-O *",
        &["e1b1"],
    );
    assert_reads(
        "[Event \"a\"]\n1. e4\n[Event \"b\"]\n\n[Event \"c\"]\n[Variant \"cfour\"]\n1. 4 4 2. 1 *",
        &["e2e4", "4 4 1"],
    );
}

#[test]
fn a_bad_game_is_named_and_the_others_are_read() {
    for (flaw, cause) in [
        ("1. e4 e4 *", "illegal move 'e4' at ply 2"),
        ("1. e4 {never closed e5 *", "line 5: a comment has no end"),
        ("1. e4 (1. d4 d5 *", "a variation has no end"),
        ("1. e4 e5 1-0 2. Nf3", "moves after its result"),
        ("1. e4 ) e5 *", "line 5: a ')' ends no variation"),
        ("[White \"never closed]\n[Black \"b\"]\n1. e4 *", "line 5: cannot read"),
        ("[Variant \"Atomic\"]\n1. e4 *", "bad game 'Atomic'"),
        ("1. Nf3 a6 2. Nc3 a5 3. Ne4 a4 4. Ng5 *", "it could mean N"),
        (&"1. e4 ".repeat(200_001), "over 200000"),
        (&format!("{{{}}}", "x".repeat(5 << 20)), "has no end"),
    ] {
        let (games, errors) = moves(format!(
            "[Event \"a\"]\n1. d4 *\n\n[Event \"b\"]\n{flaw}\n\n[Event \"c\"]\n1. c4 {{.}} *"
        ));
        assert!(games == ["d2d4", "c2c4"] && errors.lines().count() == 1, "{games:?} {errors}");
        assert!(errors.starts_with("plyad: game 2: ") && errors.contains(cause), "{errors}");
    }
    for (flaw, cause) in [
        ("(;SZ[9];B[aa];W[aa])", "A9 is occupied"),
        ("(;SZ[9];B[aa]);W[bb])", "moves after the end"),
        ("(;SZ[9];B aa](;W[bb])(;W[cc]))", "cannot read"),
        ("(;SZ[9]C[x] junk ;B[aa])", "cannot read"),
        ("(;SZ[9]KM[6.5]KM[7.5];B[aa])", "two komis"),
        ("(;SZ[9]KM[375];B[aa])", "make it KM[7.5]"),
        ("(;SZ[9](;B[ee]);W[cc])", "a node follows a variation"),
        ("(;SZ[9]KM[six];B[aa])", "KM has the value 'six'"),
        ("(;GM[3];W[e2e4])", "its GM is '3'"),
        ("(;GM[4]RU[Renju];B[hh])", "renju"),
    ] {
        let (games, errors) = moves(format!("(;SZ[5];B[aa])\n{flaw}\n(;SZ[5];B[bb])"));
        assert!(games == ["A5", "B4"] && errors.lines().count() == 1, "{games:?} {errors}");
        assert!(errors.starts_with("plyad: game 2: ") && errors.contains(cause), "{errors}");
    }
}

#[test]
fn the_tail_of_a_game_is_not_taken_for_a_game() {
    assert!(moves("Game: 1. e4 e5 2. Nf3 Nc6\n3. d4 d5 *").1.contains("begins at move 3"));
}

#[test]
fn sgf_is_read_with_the_habits_of_servers() {
    for (text, expected) in [
        (
            "(;GM[1]FF[4]SZ[9]KM[375]HA[0]RU[Chinese]AP[GNU Go:3.8]AP[foxwq];B[ee])",
            "SZ[9]KM[7.5]RU[Chinese];B[ee])",
        ),
        (
            "(;SZ[9]KM[650]AP[foxwq]HA[2];W[ee])",
            "SZ[9]KM[6.5]RU[Tromp-Taylor]HA[2]AB[gc][cg];W[ee])",
        ),
        (
            "(;SZ[9]KM[2.75]RU[Chinese]HA[2];B[aa];B[bb];W[cc])",
            "SZ[9]KM[5.5]RU[Chinese]HA[2];B[aa];B[bb];W[cc])",
        ),
        ("(\nRD[2025-01-01]\nPB[a]\n;B[pd];W[dp])", "SZ[19]KM[7.5]RU[Tromp-Taylor];B[pd];W[dp])"),
        ("(;GM[1]GM[1]SZ[9]KM[6,5];B[ee])", "SZ[9]KM[6.5]RU[Tromp-Taylor];B[ee])"),
        ("(;SZ[9]AB[ee]AW[aa:ba]PL[2])", "SZ[9]KM[7.5]RU[Tromp-Taylor]PL[W]AB[ee]AW[aa][ba])"),
        ("(;SZ[9];B[ee];W[cc];AE[cc];W[dd])", "SZ[9]KM[7.5]RU[Tromp-Taylor]AB[ee];W[dd])"),
        (
            "Hi (see below)\n(;SiZe[9]Comment[me [1d]: hi];Black [ee];W[tt]) bye",
            "SZ[9]KM[7.5]RU[Tromp-Taylor];B[ee];W[])",
        ),
        (
            "(;SZ[9]PB[me], KM[6.5];B[ee]C[a [좋아요\\]\nBob [5k\\]: hi], W[cc])",
            "SZ[9]KM[6.5]RU[Tromp-Taylor];B[ee];W[cc])",
        ),
        (
            "(;SZ[9]RU[Chinese]AB[cc][gc]AW[eg]PL[B])",
            "SZ[9]KM[7.5]RU[Chinese]PL[B]AB[cc][gc]AW[eg])",
        ),
        ("(;SZ[9];B[ee]C[別表\\];W[cc])", "SZ[9]KM[7.5]RU[Tromp-Taylor];B[ee];W[cc])"),
    ] {
        assert_eq!(reprinted("habit.sgf", text), expected, "{text}");
    }
    assert_reads("(;SZ[5];B[aa];W[];B[];W[bb];AE[aa];W[aa])", &["A5 pass pass B4 A5"]);
    assert_reads("(;GM[2];B[fe];W[d6])(;GM[4];B[hh];W[ia])", &["f5 d6", "h8 i15"]);
}

#[test]
fn the_encoding_of_a_file_loses_no_move_and_no_name() {
    // In each of the first three, the comment ends in the byte of a backslash.
    for (label, name, comment) in [
        ("shift_jis", "黒番の対局者", "天元からはじめるのは、よくある打ち方です。変化は別表"),
        ("big5", "黑棋的對局者", "從天元開始下棋，這是一種很常見的下法，沒有什麼成功"),
        ("gbk", "黑棋的对局者", "从天元开始下棋，这是一种很常见的下法，我们都很真誠"),
        ("euc-kr", "흑을 잡은 대국자", "천원에서 시작하는 것은 흔한 수법입니다"),
        ("windows-1252", "Jürgen Müller", "Eröffnung über die Mitte, schön gespielt"),
        ("utf-8", "\u{feff}😀", "é"),
    ] {
        let text = format!("(;SZ[9]PB[{name}];B[ee]C[{comment}];W[cc];B[gg])");
        let bytes = encoding_rs::Encoding::for_label(label.as_bytes()).unwrap().encode(&text).0;
        assert!(reprinted("encoded.sgf", &bytes).ends_with(";B[ee];W[cc];B[gg])"), "{label}");
        assert!(run(&["review", "-", "--nodes", "1"], &bytes).out.contains(name), "{label}");
    }
    let wide = "\u{feff}[Event \"é\"]\r\n\r\n1. e4 *".encode_utf16().flat_map(u16::to_le_bytes);
    assert_reads(Vec::from_iter(wide), &["e2e4"]);
}

#[test]
fn a_file_may_be_longer_than_any_game() {
    let game = format!("[Event \"a\"]\n1. e4 {{{}}} e5 *\n", "é".repeat(400_000));
    assert_reads(game.repeat(12), &["e2e4 e7e5"; 12]);
}

#[test]
fn every_game_is_saved_and_loaded_in_each_format_that_can_hold_it() {
    let folder = folder("round-trips");
    for (call, moves, extensions) in [
        (&["chess"][..], "e4 d5 exd5", "pgn txt"),
        (
            &[
                "chess",
                "--option=UCI_Chess960=true",
                "--position=1r2k3/8/8/8/8/8/8/1R2K3 b Bb - 0 7",
            ],
            "O-O-O Rb2",
            "pgn",
        ),
        (&["connect4:5x4"], "1 1 5", "pgn"),
        (&["tree:((1,2),(3,4))"], "2", "pgn txt"),
        (&["othello:6"], "c2 b2", "pgn sgf"),
        (&["gomokufreestyle:9x7"], "a1 i7", "pgn sgf"),
        (&["go:9", "--handicap=3", "--option=Rules=chinese"], "E5 pass", "pgn sgf txt"),
        (
            &["go:5", "--position=1xo2/xo1o1/1xo2/5/5 x", "--option=Rules=japanese"],
            "C4",
            "pgn sgf txt",
        ),
    ] {
        for extension in extensions.split(' ') {
            let [path, before, after] =
                ["game", "before", "after"].map(|name| format!("{folder}/{name}"));
            let (path, moves) = (format!("{path}.{extension}"), moves.replace(' ', "\n"));
            let first = run(
                &[&["play", "--two-players"], call].concat(),
                format!("{moves}\nsave {path}\nsave {before}"),
            );
            let second = run(&["play", "--two-players", "--load", &path], format!("save {after}"));
            assert!(
                !first.out.contains("Not ") && second.out.contains("Saved"),
                "{first:?} {second:?}"
            );
            let text = fs::read_to_string(&path).unwrap();
            assert!(
                text.starts_with(
                    [("pgn", "[Event"), ("sgf", "(;"), ("txt", "plyad")]
                        .iter()
                        .find(|it| it.0 == extension)
                        .unwrap()
                        .1
                )
            );
            // A default may have been spelt out.
            let [before, after] = [before, after]
                .map(|path| fs::read_to_string(path).unwrap().replace("komi 7.5\n", ""));
            assert_eq!(after, before, "{text}");
        }
    }
}

#[test]
fn saving_loses_nothing_of_a_file_that_is_there() {
    let (own, annotated) = (
        file("old-format.pgn", "plyad-game 1\ngame chess\nmoves e2e4 e7e5\n"),
        "[Event \"plyad play\"]\n1. d4 {mine} *",
    );
    let (kept, unfit) = (file("annotated.pgn", annotated), scratch("chess.sgf"));
    let out = run(
        &["play", "--load", &own],
        format!("save {own}\nsave {own}\nsave {kept}\nsave {unfit}"),
    )
    .out;
    assert!(
        out.matches("Saved in").count() == 2
            && out.contains("so it is kept")
            && out.contains("SGF is for Go"),
        "{out}"
    );
    assert!(fs::read_to_string(own).unwrap().ends_with("1. e4 e5 *\n\n"));
    assert!(fs::read_to_string(kept).unwrap() == annotated && !fs::exists(unfit).unwrap());

    let noted = "plyad-game 1\ngame chess\n# a trap\nmoves e2e4\n";
    let path = file("noted.txt", noted);
    let out = run(&["play", "--two-players", "--load", &path], format!("save {path}")).out;
    assert!(out.contains("so it is kept") && fs::read_to_string(path).unwrap() == noted, "{out}");
}

#[test]
fn a_match_opens_from_records() {
    let output = scratch("from-records.out");
    let play = |game: &str, book: &str| {
        let _ = fs::remove_file(&output);
        let call = [
            "match",
            game,
            "random",
            "random",
            "--games",
            "4",
            "--openings",
            "-",
            "--output",
            &output,
        ];
        (run(&call, book).err, fs::read_to_string(&output).unwrap_or_default())
    };
    let (_, games) =
        play("chess", "[Event \"?\"]\n\n1. e4 e5 2. Nf3 Nc6 *\n\n[Event \"?\"]\n\n1. d4 *");
    assert_eq!(
        [games.matches("1. e4 e5 2. Nf3 Nc6 3.").count(), games.matches("\n1. d4 ").count()],
        [2, 2]
    );
    let (notice, games) = play("go:5", "(;SZ[5]KM[0.5]AB[bb]AW[cc];B[dd])");
    assert!(
        notice.contains("the komi is 7.5") && games.matches("AB[bb]AW[cc];B[dd];W[").count() == 4,
        "{games}"
    );
    assert!(play("go:7", "(;SZ[5];B[dd])").0.contains("game 1: it is a game of 'go:5'"));
}

#[test]
fn both_kinds_of_network_learn_from_pgn() {
    let games = "[Result \"1-0\"]\n1. 4 1 2. 4 1 3. 4 1 4. 4 1-0\n\n[Result \"*\"]\n1. 2 *\n\n1. 1 2 2. 1 2 3. 3 2 4. 3 2 0-1";
    for algorithm in ["alphabeta", "mcts"] {
        let (records, output) = (file("lessons.pgn", games), folder("from-pgn") + "/net");
        let call =
            ["train", "connect4", "--only", "fit", "--epochs", "1", "--algorithm", algorithm];
        let result = run(&[&call[..], &["--records", &records, "--output", &output]].concat(), "");
        assert!(
            result.out.contains("2 new games, 1 skipped") && result.err.contains("game 2 of"),
            "{result:?}"
        );
        assert!(result.status == 0 && fs::exists(output).unwrap());
    }
}
