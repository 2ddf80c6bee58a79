//! Go's rules of counting, life and death at the end, and the commands of the servers.

use std::fs;

use crate::driver::{Plyad, file, run, scratch};
use crate::go::{SETTLED, board, gtp, last_reply};

/// The last `N` replies.
fn last_replies<const N: usize>(commands: &str) -> [String; N] {
    gtp(commands).last_chunk().unwrap().clone()
}

#[test]
fn a_seki_lives() {
    #[rustfmt::skip]
    let no_eyes = ["x.oox..", "x.oox..", "xxooxxx", "ooxxx..", ".ooox..", "oo.ox..", ".o.ox.."];
    #[rustfmt::skip]
    let one_eye_each = [".x.o.ox", "xxxooox", "oooxxxx", "o.ox.x.", "oooxxxx", ".oox.x.", "oooxxxx"];
    #[rustfmt::skip]
    let false_eye = [".x.ox..", "oxoox..", ".oox...", "oox.x..", "xx.x...", ".......", "......."];
    for (rows, score) in [(no_eyes, "= B+6.5"), (one_eye_each, "= B+5.5")] {
        assert_eq!(
            last_replies(&(board(&rows) + "|final_status_list dead|final_score")),
            ["=", score]
        );
    }
    assert_eq!(last_reply(&(board(&false_eye) + "|final_status_list dead")), "=");
    // Black has four points of territory and White two.
    let by_territory =
        board(&one_eye_each) + "|kgs-rules japanese|final_score|final_status_list seki";
    let [score, seki] = last_replies(&by_territory);
    assert!(score == "= B+1.5" && seki.contains("B7") && seki.contains("F7"), "{score} {seki}");
}

#[test]
fn an_eye_in_a_seki_is_no_territory() {
    #[rustfmt::skip]
    let rows = [".x.ox..", "oxoox..", ".ooxx..", "ooxx...", "xxx....", ".......", "......."];
    // Black has 27 points of territory, and White's eye at A5 is area only.
    assert_eq!(last_reply(&(board(&rows) + "|kgs-rules japanese|final_score")), "= B+26.5");
}

#[test]
fn a_bent_four_in_the_corner_is_dead() {
    #[rustfmt::skip]
    let rows = [
        ".x.ox.xo.",
        "xooox.xo.",
        ".oxxx.xoo",
        "oox..xxo.",
        "xxx.xxoo.",
        "....xoo..",
        "xxxxxo.o.",
        "oooooo...",
        ".........",
    ];
    let [dead, score, choice] =
        last_replies(&(board(&rows) + "|komi 2.5|final_status_list dead|final_score|genmove b"));
    assert!(
        dead.contains("B8") && !dead.contains("B9") && score == "= B+4.5" && choice != "= resign",
        "{dead} {score} {choice}"
    );
}

#[test]
fn each_ruleset_counts_a_handicap_in_its_own_way() {
    // Black has 21 points of area with nine stones, and White 28 with seven.
    let walls: String =
        [1, 2, 4, 5, 6, 7].map(|row| format!("|play w D{row}|play b C{row}")).concat();
    for handicap in ["set_free_handicap A4 B4 C3", "play b A4|play b B4|play b C3"] {
        for (rules, score) in [
            ("new_zealand", "W+7.5"),
            ("chinese", "W+10.5"),
            ("aga", "W+9.5"),
            ("japanese", "W+9.5"),
        ] {
            let game =
                format!("boardsize 7|kgs-rules {rules}|komi 0.5|{handicap}{walls}|play w D3");
            assert_eq!(last_reply(&(game + "|final_score")), format!("= {score}"), "{rules}");
        }
        let unnamed = format!("boardsize 7|komi 0.5|{handicap}{walls}|play w D3|final_score");
        assert_eq!(last_reply(&unnamed), "= W+10.5");
    }
    assert_eq!(last_reply("kgs-rules checkers"), "? unknown rules");
}

#[test]
fn by_territory_a_capture_of_dead_stones_costs_points_so_it_passes() {
    // Black has 15 points of territory and a prisoner, and White has 10.
    let game = board(&SETTLED) + "|kgs-rules japanese|komi 5.5";
    assert_eq!(last_replies(&format!("{game}|final_score|genmove b")), ["= B+0.5", "= pass"]);
    let captured = format!("{game}|play b A4|play b C4|play b B3|play b B5|final_score");
    assert_eq!(last_reply(&captured), "= W+3.5");
    // Nor does it throw points after a lost game.
    for side in ["b", "w"] {
        let reply = last_reply(&format!("{game}|komi 6.5|play w pass|genmove {side}"));
        assert!(reply == "= pass" || (side == "b" && reply == "= resign"), "{reply}");
    }
}

#[test]
fn it_leaves_dead_stones_by_agreement_and_takes_them_when_asked() {
    let game = board(&SETTLED) + "|kgs-rules chinese";
    assert_eq!(last_reply(&format!("{game}|play w pass|genmove b")), "= pass");
    let cleaned = game
        + &"|play w pass|kgs-genmove_cleanup b".repeat(9)
        + "|final_status_list dead|final_score";
    assert_eq!(last_replies(&cleaned), ["= pass", "=", "= B+6.5"]);
}

#[test]
fn it_does_not_pass_out_an_opening() {
    for rules in ["area", "chinese", "japanese"] {
        for opening in ["play b pass|genmove w", "play b E5|play w pass|genmove b"] {
            let reply =
                last_reply(&format!("boardsize 9|kgs-rules {rules}|plyad-nodes 50|{opening}"));
            assert!(reply.len() == "= A1".len(), "{rules}, {opening}: {reply}");
        }
    }
}

#[test]
fn the_rules_option_decides_the_result() {
    let mut engine = Plyad::engine("go:7", "auto");
    engine.send("setoption name Komi value 0.5\nposition fen 1x1xo2/3xo2/3xo2/o2xo2/3xo2/3xo2/1x1xo2 x pass pass");
    assert_eq!(engine.query("result"), "p2win");
    engine.set("Rules", "chinese");
    assert_eq!(engine.query("result"), "p1win");
}

#[test]
fn a_printed_game_loads_with_its_rules_and_no_other_file_is_replaced() {
    let (path, notes) = (scratch("printed game.sgf"), scratch("notes.txt"));
    let game = "boardsize 9|kgs-rules aga|komi 0.5|fixed_handicap 2|play w E5|play b pass";
    let text = "= (;FF[4]GM[1]CA[UTF-8]SZ[9]KM[0.5]RU[AGA]HA[2]AB[gc][cg];W[ee];B[])";
    fs::write(&notes, "mine").unwrap();
    let [printed, saved, refused] =
        last_replies(&format!("{game}|printsgf|printsgf {path}|printsgf {notes}"));
    assert!(
        printed == text && saved == "=" && refused.starts_with("? cannot write file"),
        "{printed} {refused}"
    );
    assert_eq!(fs::read_to_string(notes).unwrap(), "mine");
    assert_eq!(last_reply(&format!("loadsgf {path}|printsgf")), text);
}

#[test]
fn the_servers_clocks_are_read() {
    let kinds = [
        "none",
        "absolute 60",
        "byoyomi 600 30 5",
        "canadian 0 300 25",
        "byoyomi 600 30",
        "fischer 1 1",
    ];
    let replies = gtp(&kinds.map(|it| format!("kgs-time_settings {it}")).join("|"));
    assert_eq!(replies, ["=", "=", "=", "=", "? syntax error", "? syntax error"]);
}

#[test]
fn white_plays_on_against_any_handicap() {
    let opening = "boardsize 9|kgs-rules chinese|komi 0.5|fixed_handicap 9|plyad-nodes 200";
    let replies: [_; 3] = last_replies(&format!("{opening}|genmove w|play b pass|genmove w"));
    assert!(replies.iter().all(|it| it != "= pass" && it != "= resign"), "{replies:?}");
}

/// The GTP commands that play `moves` in turn on 9x9 under Japanese rules, after some others.
fn japanese_game(before: &str, first: usize, moves: &str) -> String {
    let plays = moves
        .split(' ')
        .zip(first..)
        .map(|(mv, ply)| format!("|play {} {mv}", ["b", "w"][ply % 2]));
    format!("boardsize 9|kgs-rules japanese|{before}|plyad-nodes 600{}", String::from_iter(plays))
}

#[test]
fn it_does_not_pass_while_a_border_is_open() {
    let hopeless = "E5 G6 F4 B4 F7 G7 C3 C7 D7 D8 C6 D6 E7 D5 C5 H4 D4 G4 G3 B3 B7 G2 F3 H2 H3 J3 C2 F2 E2 F5 G8";
    let handicap = "C5 F4 G5 F5 G4 G3 H3 F3 F6 G6 F8 F7 H2 C7 D3 D2 G8 E7 E2 E3 C4 D4 E8 D8 H6 H7";
    let won = "D7 F4 C5 E7 E8 E6 F8 E3 G8 H7 B3 B2 B4 D6 C7 C6 B6 B7 B8 C4 G3 G4 H4 H5 F2 E2 H2 J4 J3 H3 D5 J2 \
        A2 C2 H8 J8 E5 F5 J9 H9 D4 A3 A4 F7 D3 D2 G9 pass E4 B5 A6 pass B1 pass A5 C5 pass";
    let stones = "komi 0.5|fixed_handicap 2";
    for (game, side) in [
        (japanese_game("komi 7.5", 0, hopeless), "w"),
        (japanese_game("komi 7.5", 0, &format!("{hopeless} pass")), "b"),
        (japanese_game(stones, 1, handicap), "w"),
        (japanese_game(stones, 1, won), "b"),
    ] {
        for level in [0, 11, 20] {
            let options =
                ["--batch", "--option", "Resign=0", "--option", &format!("Skill Level={level}")];
            let out = run(&options, format!("{game}|genmove {side}").replace('|', "\n")).out;
            assert!(!out.contains('?') && !out.ends_with("pass\n\n"), "level {level} after {game}");
        }
    }
}

#[test]
fn the_giver_of_a_handicap_resigns_later() {
    let walls: String = (1..=9).map(|row| format!("|play b B{row}|play w D{row}")).collect();
    let game = |black: u32| {
        let more: String = (1..=black).map(|row| format!("|play b C{row}")).collect();
        format!("boardsize 9|komi -80{walls}|play w E1|play w E2|play w E3|play w E4{more}")
    };
    let resigns = |black| last_reply(&(game(black) + "|plyad-nodes 100|genmove w")) == "= resign";
    assert!(resigns(5) && !resigns(8));
}

#[test]
fn with_no_rules_named_it_keeps_a_win_by_territory() {
    let sgf = "(;GM[1]SZ[9]KM[8.5]PL[B]\
        AW[ea][fa][ga][fb][bc][cc][dc][ec][ad][gd][hd][ae][be][ce][af][gf][bg][cg][ch][dh][di][ei]\
        AB[ha][gb][fc][gc][hc][bd][cd][dd][ed][fd][de][ee][ge][bf][cf][df][ef][ff][dg][gg][hg][eh][gh][fi])";
    let path = file("no-rules.sgf", sgf);
    let replies = last_replies(&format!(
        "loadsgf {path}|plyad-nodes 600|genmove b|kgs-rules japanese|final_score"
    ));
    assert_eq!(replies, ["= pass", "=", "= B+0.5"]);
}
