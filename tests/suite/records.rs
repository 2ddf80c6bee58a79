//! PGN and SGF, as people and servers really write them.

use std::fs;

use crate::driver::{Dice, file, folder, objects, run, scratch};
use crate::go::gtp;

/// The moves of each game that is read, and the errors.
pub fn moves(contents: impl AsRef<[u8]>) -> (Vec<String>, String) {
    let result = run(&["review", "-", "--nodes", "1", "--json", "--option", "Hash=1"], contents);
    let moves = objects(&result.out);
    let games = moves.chunk_by(|a, b| a["game"] == b["game"]);
    let line = |game: &[serde_json::Value]| {
        Vec::from_iter(game.iter().map(|it| it["move"].as_str().unwrap())).join(" ")
    };
    assert_eq!(result.status, i32::from(!result.err.is_empty()), "{result:?}");
    (games.map(line).collect(), result.err)
}

pub fn assert_reads(contents: impl AsRef<[u8]>, expected: &[&str]) {
    let (games, errors) = moves(&contents);
    assert_eq!(
        (games, &*errors),
        (Vec::from_iter(expected.iter().map(|it| it.to_string())), ""),
        "{}",
        String::from_utf8_lossy(contents.as_ref())
    );
}

pub fn assert_refused(contents: impl AsRef<[u8]>, cause: &str) {
    let (games, errors) = moves(contents);
    assert!(
        games.is_empty() && errors.lines().count() == 1 && errors.contains(cause),
        "{cause}: {games:?} {errors}"
    );
}

/// The first game's players, terms and result.
pub fn heading(contents: impl AsRef<[u8]>) -> String {
    let result = run(&["review", "-", "--nodes", "1", "--option", "Hash=1"], contents);
    result.out.lines().next().unwrap_or(&result.err).into()
}

/// The games as `review` writes them to a file called `name`.
fn rewritten(name: &str, contents: &str) -> String {
    let path = format!("{}/{name}", folder(&format!("rewritten {name}")));
    let result = run(&["review", "-", "--nodes", "1", "--output", &path], contents);
    assert_eq!(result.status, 0, "{result:?}");
    fs::read_to_string(path).unwrap()
}

/// An SGF as Plyad writes it again, from its size on.
pub fn reprinted(name: &str, contents: impl AsRef<[u8]>) -> String {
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
        (&"e4 ".repeat(200_001), "over 200000"),
        (&format!("{{{}}}", "x".repeat(5 << 20)), "has no end within 4 MiB"),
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
        ("(;SZ[9]KM[650]AP[foxwq]HA[2];W[ee])", "SZ[9]KM[6.5]RU[Chinese]HA[2]AB[gc][cg];W[ee])"),
        (
            "(;SZ[9]KM[2.75]RU[Chinese]HA[2];B[aa];B[bb];W[cc])",
            "SZ[9]KM[5.5]RU[Chinese]HA[2];B[aa];B[bb];W[cc])",
        ),
        ("(\nRD[2025-01-01]\nPB[a]\n;B[pd];W[dp])", "SZ[19]KM[7.5]RU[Chinese]PB[a];B[pd];W[dp])"),
        ("(;SZ[9]KO[6.5];B[ee]KO[])", "SZ[9]KM[6.5]RU[Chinese];B[ee])"),
        ("(;GM[1]GM[1]SZ[9]KM[6,5];B[ee])", "SZ[9]KM[6.5]RU[Chinese];B[ee])"),
        ("(;SZ[9]AB[ee]AW[aa:ba]PL[2])", "SZ[9]KM[7.5]RU[Chinese]PL[W]AB[ee]AW[aa][ba])"),
        ("(;SZ[9];B[ee];W[cc];AE[cc];W[dd])", "SZ[9]KM[7.5]RU[Chinese]AB[ee];W[dd])"),
        (
            "Hi (see below)\n(;SiZe[9]Comment[me [1d]: hi];Black [ee];W[tt]) bye",
            "SZ[9]KM[7.5]RU[Chinese];B[ee];W[])",
        ),
        (
            "(;SZ[9]PB[me], KM[6.5];B[ee]C[a [좋아요\\]\nBob [5k\\]: hi], W[cc])",
            "SZ[9]KM[6.5]RU[Chinese]PB[me];B[ee];W[cc])",
        ),
        (
            "(;SZ[9]RU[Chinese]AB[cc][gc]AW[eg]PL[B])",
            "SZ[9]KM[7.5]RU[Chinese]PL[B]AB[cc][gc]AW[eg])",
        ),
        ("(;SZ[9];B[ee]C[別表\\];W[cc])", "SZ[9]KM[7.5]RU[Chinese];B[ee];W[cc])"),
    ] {
        assert_eq!(reprinted("habit.sgf", text), expected, "{text}");
    }
    assert_reads("(;SZ[5];B[aa];W[];B[];W[bb];AE[aa];W[aa])", &["A5 pass pass B4 A5"]);
    assert_reads("(;GM[2];B[fe];W[d6])(;GM[4];B[hh];W[ia])", &["f5 d6", "h8 i15"]);
}

#[test]
fn chess_is_read_in_old_spellings_and_other_languages() {
    let fen = "[FEN \"4k3/2p5/8/3P4/8/8/6p1/K7 b - - 0 1\"]\n";
    for moves in ["dxc6ep g1(R)+", "dxc6e.p. g1R", "dxc6(ep) g1=T+", "d5xc6 ep g1/R ch"] {
        assert_reads(format!("{fen}1... c5 2. {moves} *"), &["c7c5 d5c6 g2g1r"]);
    }
    for letters in ["KQRBN", "KDTLP", "KDTLS", "RDTFC", "RDTAC", "KHWGS", "KDVSJ", "KVBFH"] {
        let translate = |it| "KQRBN".find(it).map_or(it, |at| letters.as_bytes()[at].into());
        let game =
            String::from_iter("1. e4 e5 2. Nf3 Nc6 3. Bc4 Qe7 4. Kf1 Rb8 *".chars().map(translate));
        assert_reads(game, &["e2e4 e7e5 g1f3 b8c6 f1c4 d8e7 e1f1 a8b8"]);
    }
    assert_reads("1. e4 e5 2. Pf3 Pc6 *", &["e2e4 e7e5 g1f3 b8c6"]);
    assert_reads("1. Pe4 Pe5 2. Pf3 *", &["e2e4 e7e5 f2f3"]);
    assert!(rewritten("aside.pgn", "1. e4 e5 (1... Pf6) *").contains("( 1... Nf6 )"));
    assert_refused("1. e4 e5 2. Se2 *", "could be German or Czech");
}

#[test]
fn a_null_move_passes_the_turn() {
    for null in ["--", "Z0", "0000"] {
        let game = format!("1. e4 e5 2. Qh5 {null} 3. Qxe5+ Be7 4. {null} Nf6 *");
        assert_reads(&game, &["e2e4 e7e5 d1h5 h5e5 f8e7 g8f6"]);
        let out = run(&["play", "--two-players", "--load", &file("null.pgn", &game)], "fen").out;
        assert!(
            out.contains("rnbqk2r/ppppbppp/5n2/4Q3/4P3/8/PPPP1PPP/RNB1KBNR w KQkq - 3 5"),
            "{out}"
        );
        assert!(rewritten("null.pgn", &game).contains("4. --"));
    }
    assert_refused("1. e4 f5 2. Qh5+ -- *", "after a null move");
}

#[test]
fn chess960_is_told_by_its_castling_rights() {
    let game = "[FEN \"rk5r/pppppppp/8/8/8/8/PPPPPPPP/RK5R w KQkq - 0 1\"]\n1. O-O O-O-O *";
    assert_reads(game, &["b1h1 b8a8"]);
    let stale = "[FEN \"r3k2r/pppppppp/8/8/8/8/PPPPPPPP/1R2K2R w KQkq - 0 1\"]\n1. a3 *";
    assert!(!rewritten("stale.pgn", stale).contains("Chess960"));
    let call = ["match", "chess", "random", "random", "--openings", "-"];
    assert!(run(&call, game).err.contains("needs --option UCI_Chess960=true"));
    assert!(rewritten("960.pgn", game).contains("[Variant \"Chess960\"]"));
    assert_refused("[FEN \"r3k2r/8/8/8/8/8/8/R5K1 w KQkq - 0 1\"]\n1. O-O-O *", "illegal move");
}

#[test]
fn games_are_told_apart_with_or_without_tags() {
    assert_reads(
        "1. e4 e5\n\n1. d4\n1. c4 (1. a3) 1... c5 2. g3 1. Nf3 1. ... Nf6",
        &["e2e4 e7e5", "d2d4", "c2c4 c7c5 g2g3", "g1f3 g8f6"],
    );
    let unplayed = "[White \"A\"]\n[Result \"+/-\"]\n\n[Round \"2\"]\n[White \"C\"]\n\n1. e4 0-1";
    let pgn = rewritten("unplayed.pgn", unplayed);
    assert!(pgn.contains("[Round \"?\"]\n[White \"A\"]\n[Black \"?\"]\n[Result \"+/-\"]"), "{pgn}");
    assert!(pgn.contains("[Round \"2\"]\n[White \"C\"]\n[Black \"?\"]\n[Result \"0-1\"]"), "{pgn}");
    let (games, errors) = moves("1. e4 {open\n\n1. d4 {shut} d5");
    assert!(games == ["d2d4 d7d5"] && errors.lines().count() == 1, "{games:?} {errors}");
    let quoting = "[Event \"a\"]\n\n1. e4 {As in\n\n[Event \"b\"]\n[Ref \"book\"]\n1. d4} e5 *\n";
    assert_reads(quoting.repeat(2), &["e2e4 e7e5"; 2]);
    let (games, errors) =
        moves("[Event \"a\"] 1. e4 {open [Event \"b\"] 1. d4 {shut} * [Event \"c\"] 1. c4 *");
    assert!(games == ["d2d4", "c2c4"] && errors.lines().count() == 1, "{games:?} {errors}");
    let (games, errors) = moves("1. e4 ) e5\n2. d4\n\n1. c4 *");
    assert!(games == ["c2c4"] && errors.lines().count() == 1, "{games:?} {errors}");
}

#[test]
fn a_file_that_matches_have_added_to_in_several_formats_is_read_whole() {
    let path = folder("mixed") + "/games";
    for game in ["tictactoe", "go:3", "chess", "tictactoe", "chess", "go:3"] {
        run(&["match", game, "random", "random", "--games", "1", "--output", &path], "");
    }
    let (games, errors) = moves(fs::read(path).unwrap());
    assert_eq!((games.len(), &*errors), (6, ""));
    assert_reads("(;SZ[5];B[aa])\n1. e4 *", &["A5", "e2e4"]);
    let psq = "Piskvorky 15x15, 11:11, 0\n8,8,0\n";
    for text in [format!("{psq}(;SZ[5];B[aa])"), format!("(;SZ[5];B[aa])\n{psq}")] {
        let (games, errors) = moves(text);
        assert!(games.len() == 1 && errors.contains("a file of its own"), "{games:?} {errors}");
    }
    for kept in [psq.as_bytes(), b"plyad-game 1\ngame chess\n", b"\xff\xfe1\0.\0e\x004\0"] {
        let path = file("not-added-to", kept);
        let result = run(&["match", "chess", "random", "random", "--output", &path], "");
        assert!(
            result.err.contains("cannot add games") && fs::read(path).unwrap() == kept,
            "{result:?}"
        );
    }
}

#[test]
fn what_is_no_record_is_refused_once() {
    let mut dice = Dice::new(1);
    let picture =
        b"\x89PNG\r\n\x1a\n\0\0".iter().copied().chain((0..500_000).map(|_| dice.below(256) as u8));
    assert_refused(Vec::from_iter(picture), "no game record");
    assert_refused("PK\x03\x04\x14\0[Event \"a\"]\n1. e4 *", "no game record");
    let letter = "Dear all,\n\n1. Bring a board.\n2. Bring a clock (or two).\n\nSee you on 12.3.\n";
    assert_refused(letter, "no game record");
    let result = run(&["review", "-", "--game", "chess"], letter);
    assert!(result.err.lines().count() == 1 && result.err.contains("no game record"), "{result:?}");
}

#[test]
fn go_may_be_resumed_and_allows_suicide_where_its_rules_do() {
    assert_reads(
        "(;SZ[9]RU[Japanese];B[cc];W[];B[];W[];B[dd];W[];B[];W[];B[];W[ee])",
        &["C7 pass pass pass D6 pass pass pass pass E5"],
    );
    let game =
        |rules| format!("(;SZ[9]RU[{rules}];B[ai];W[bi];B[ia];W[bh];B[ib];W[ag];B[ah];W[ai])");
    for rules in ["NZ", "Tromp-Taylor", "GOE"] {
        assert_reads(game(rules), &["A1 B1 J9 B2 J8 A3 A2 A1"]);
        let out =
            run(&["play", "--two-players", "--load", &file("suicide.sgf", game(rules))], "fen").out;
        assert!(out.contains("8x/8x/9/9/9/9/o8/1o7/oo7 x"), "{out}");
    }
    assert_refused(game("Chinese"), "suicide");
    let stones = "boardsize 5|play b A1|play w B1|play w B2|play w A3";
    for (rules, reply) in [("new_zealand", "="), ("tromp-taylor", "="), ("aga", "? illegal move")] {
        assert_eq!(gtp(&format!("kgs-rules {rules}|{stones}|play b A2"))[6], reply);
        let alone = format!("kgs-rules {rules}|play w A2|play w B1|play b A1");
        assert_eq!(gtp(&alone)[3], "? illegal move");
    }
}

#[test]
fn saving_again_changes_no_term() {
    for (terms, expected) in [
        ("KM[3.75]RU[Chinese]RE[B+0.75]", "KM[7.5]RU[Chinese]RE[B+1.5]"),
        ("KM[6.75]RU[Korean]RE[W+0.25]", "KM[6.75]RU[Korean]RE[W+0.25]"),
        ("KM[7]RU[NZ]RE[Void]", "KM[7]RU[NZ]RE[Void]"),
        ("KM[0.5]RU[Chinese]HA[3]RE[W+R]", "KM[0.5]RU[Chinese]HA[3]RE[W+R]"),
    ] {
        let game = format!("(;SZ[9]{terms};B[cc];W[];B[gg];W[];B[cg];W[ee])");
        let played = folder("terms") + "/played.sgf";
        run(&["play", "--load", &file("terms.sgf", &game)], format!("save {played}"));
        let played = fs::read_to_string(played).unwrap();
        for saved in [rewritten("terms.sgf", &game), reprinted("terms.sgf", &game), played] {
            assert!(saved.contains(expected), "{expected} in {saved}");
        }
    }
    assert!(
        rewritten("escapes.sgf", "(;SZ[9]AP[Foo\\:Bar:1]C[a\\\\b];B[ee])")
            .contains("AP[Foo\\:Bar:1]C[a\\\\b")
    );
}

#[test]
fn pgn_is_written_in_the_export_format() {
    let comment = "so that 100 % of this comment has to be broken [%clk 0:05:00] ".repeat(9);
    let game = format!(
        "[Note \"x\"]\n[Black \"b\"]\n1. e2-e4 e5 2. ♘f3 Nc6 3. Bc4 Bc5 4. 0-0 +- {{{comment}}} (4. Ke1e2) ½-½"
    );
    let pgn = rewritten("export.pgn", &game);
    let roster = "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White \"?\"]\n[Black \"b\"]\n\
        [Result \"1/2-1/2\"]\n[Note \"x\"]\n\n1. e4 ";
    assert!(pgn.starts_with(roster) && pgn.ends_with("1/2-1/2\n\n"), "{pgn}");
    assert!(pgn.lines().all(|line| line.len() < 80 && !line.starts_with('%')), "{pgn}");
    assert_eq!(pgn.matches("[%clk 0:05:00]").count(), 9);
    assert!(
        ["2. Nf3", "4. O-O", "$18", "4. Ke2", &comment]
            .iter()
            .all(|it| pgn.replace('\n', " ").contains(it)),
        "{pgn}"
    );
}

#[test]
fn in_pgn_the_players_of_go_are_under_their_own_colours() {
    let sgf = "(;SZ[9]KM[0.5]RU[Chinese]HA[2]PB[Kuro]PW[Shiro]RE[B+R]AB[cc][gg];W[ee])";
    let pgn = rewritten("go.pgn", sgf);
    assert!(pgn.contains("[White \"Shiro\"]\n[Black \"Kuro\"]\n[Result \"0-1\"]"), "{pgn}");
    assert_eq!(heading(&pgn), heading(sgf));
    assert!(rewritten("back.sgf", &pgn).contains("KM[0.5]RU[Chinese]HA[2]PB[Kuro]PW[Shiro]RE[B+]"));
    let path = folder("unnamed game") + "/go.pgn";
    run(&["review", "-", "--game", "go:9", "--nodes", "1", "--output", &path], "1. E5 C3 1-0");
    assert!(heading(fs::read(path).unwrap()).ends_with("won by White"));
    let released = "[Event \"?\"]\n[Site \"?\"]\n[White \"Kuro\"]\n[Black \"Shiro\"]\n[Result \"1-0\"]\n[Variant \"gomoku\"]\n\n1. h8 1-0";
    for pgn in [released, &rewritten("released.pgn", released)] {
        assert_eq!(heading(pgn), "Game 1: Kuro - Shiro (gomoku), won by Black");
    }
}

#[test]
fn printsgf_keeps_a_file_that_has_more_than_it_would_write() {
    for kept in
        ["(;SZ[9];B[ee]C[mine])", "(;SZ[9];B[ee])(;SZ[9];B[cc])", "(;SZ[9](;B[ee])(;B[cc]))"]
    {
        let path = file("printed-over.sgf", kept);
        assert!(gtp(&format!("loadsgf {path}|printsgf {path}"))[1].ends_with("so it is kept"));
        assert_eq!(fs::read_to_string(path).unwrap(), kept);
    }
    let path = file("printed-over.sgf", "(;SZ[9]PB[Kuro];B[ee])");
    let replies = gtp(&format!("printsgf {path}|loadsgf {path}|play w A1|printsgf {path}"));
    assert!(replies[0].ends_with("so it is kept") && replies[3] == "=", "{replies:?}");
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
            && out.contains("has no SGF, but PGN is for any game"),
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
