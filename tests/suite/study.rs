//! The command `study`. `tests/clients/round_trip.py` has other programs judge its files.

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

use crate::driver::{Dice, Plyad};

struct Desk(Plyad);

impl Desk {
    fn new() -> Self {
        Self(Plyad::start(&["--batch"]))
    }

    fn try_ask(&mut self, request: Value) -> Result<Value, String> {
        let line = self.0.ask(&format!("study {request}"), "").remove(0);
        line.strip_prefix("response ").map(|it| serde_json::from_str(it).unwrap()).ok_or(line)
    }

    fn ask(&mut self, request: Value) -> Value {
        self.try_ask(request).unwrap()
    }

    /// Returns the outline.
    fn open(&mut self, text: &str) -> Value {
        self.ask(json!({ "do": "data", "base64": BASE64_STANDARD.encode(text) }));
        self.ask(json!({ "do": "open", "options": { "Game": "chess" } }))["outline"].take()
    }

    fn save(&mut self) -> String {
        self.ask(json!({ "do": "save" })).as_str().unwrap().into()
    }
}

/// An outline's nodes without their ids, which a file does not keep.
fn shape(outline: &Value) -> Vec<Value> {
    let bare = |node: &Value| {
        let children = node["children"].as_array().unwrap().len();
        let is_end = node["id"] == outline["end"];
        json!([node["name"], node["comment"], node["glyphs"], children, is_end])
    };
    outline["nodes"].as_array().unwrap().iter().map(bare).collect()
}

#[test]
fn in_every_game_random_edits_are_saved_whole_and_can_all_be_undone() {
    let games =
        "chess go:5 othello:4 connect4 gomoku:7 renju:7 tictactoe hex:4 ataxx checkers janggi";
    let (mut desk, mut reader, mut dice) = (Desk::new(), Desk::new(), Dice::new(1));
    for game in games.split(' ') {
        let mut reply = desk.ask(json!({ "do": "new", "options": { "Game": game } }));
        let first = desk.save();
        for _ in 0..40 {
            let nodes = reply["outline"]["nodes"].as_array().unwrap();
            let node = &nodes[dice.below(nodes.len())]["id"];
            let moves = desk.ask(json!({ "do": "view", "node": node }))["view"]["moves"].take();
            let moves = moves.as_array().unwrap();
            let request = match dice.below(10) {
                0 if node != 0 => json!({ "do": "delete", "node": node }),
                1 => json!({ "do": "promote", "node": node }),
                2 => json!({ "do": "take_back", "node": node }),
                3 => json!({ "do": "note", "node": node, "comment": "수 ] ; \\ ( 1-0 \"" }),
                4 if node != 0 => json!({ "do": "note", "node": node, "glyphs": [4] }),
                _ if moves.is_empty() => continue,
                kind => {
                    let mv = &moves[dice.below(moves.len())]["move"];
                    json!({ "do": "play", "node": node, "moves": [mv], "in_game": kind == 5 })
                }
            };
            reply = desk.ask(request);
            let saved = desk.save();
            assert_eq!(shape(&reader.open(&saved)), shape(&reply["outline"]), "{saved}");
        }
        while desk.try_ask(json!({ "do": "undo" })).is_ok() {}
        assert_eq!(desk.save(), first);
    }
}

#[test]
fn a_game_that_is_opened_and_saved_keeps_its_terms() {
    let mut desk = Desk::new();
    for (terms, komi, saved) in [
        ("KM[3.75]RU[Chinese]RE[B+0.75]", "7.5", "KM[7.5]RU[Chinese]RE[B+1.5]"),
        ("KM[7]RU[NZ]RE[Void]", "7", "KM[7]RU[NZ]RE[Void]"),
        ("HA[3]KM[0.5]RU[Chinese]", "3.5", "HA[3]KM[0.5]RU[Chinese]"),
    ] {
        let outline = desk.open(&format!("(;SZ[9]{terms};W[cd];B[];W[gf];B[];W[cf];B[ee])"));
        assert_eq!(outline["options"]["Komi"], komi);
        assert!(desk.save().contains(saved), "{}", desk.save());
    }
}

#[test]
fn a_result_on_the_board_goes_with_its_position_and_any_other_stays() {
    let mut desk = Desk::new();
    for (game, change, node, result) in [
        ("1. f3 e5 2. g4 (2. e4) Qh4# 0-1", "promote", 4, "*"),
        ("1. f3 e5 2. g4 Qh4# 0-1", "delete", 4, "*"),
        ("1. f3 e5 2. e4 (2. g4 Qh4#) 1-0", "promote", 4, "0-1"),
        ("1. f3 e5 2. e4 (2. g4) 1-0", "promote", 4, "1-0"),
        ("1. f3 e5 2. g4 (2. e4) Qh4# 0-1", "delete", 4, "0-1"),
    ] {
        desk.open(game);
        desk.ask(json!({ "do": change, "node": node }));
        assert!(desk.save().trim().ends_with(result), "{}", desk.save());
    }
    desk.open("(;SZ[9]RE[W+3.5];B[ee];W[cc];B[];W[])");
    desk.ask(json!({ "do": "toggle_group", "node": 4, "cell": 40 }));
    assert!(desk.save().contains("RE[W+3.5]"));
    desk.ask(json!({ "do": "delete", "node": 2 }));
    assert!(!desk.save().contains("RE["));
}

#[test]
fn a_typed_comment_reads_back_and_is_one_edit() {
    let mut desk = Desk::new();
    desk.open("1. e4 *");
    let first = desk.save();
    for comment in ["a", "a\nb [%x y]"] {
        desk.ask(json!({ "do": "note", "node": 1, "comment": comment }));
    }
    assert_eq!(Desk::new().open(&desk.save())["nodes"][1]["comment"], "a\n\nb [ %x y]");
    desk.ask(json!({ "do": "undo" }));
    assert_eq!(desk.save(), first);
}

#[test]
fn the_other_format_has_the_tags_and_the_lines_of_a_game_with_no_moves() {
    let mut desk = Desk::new();
    desk.open("(;SZ[9]EV[Cup]PC[Seoul]DT[2016-03-13]RO[4];B[ee])");
    desk.ask(json!({ "do": "take_back", "node": 0 }));
    let pgn = desk.ask(json!({ "do": "save", "format": "pgn" }));
    assert!(pgn.as_str().unwrap().contains("{[%unplayed]} 1. E5"), "{pgn}");
    assert_eq!(desk.open(pgn.as_str().unwrap())["end"], 0);
    let sgf = desk.ask(json!({ "do": "save", "format": "sgf" })).to_string();
    assert!(sgf.contains("EV[Cup]PC[Seoul]DT[2016-03-13]RO[4]"), "{sgf}");
}

#[test]
fn a_bad_request_names_its_cause_and_changes_nothing() {
    let mut desk = Desk::new();
    assert!(desk.try_ask(json!({ "do": "save" })).unwrap_err().contains("no study is open"));
    desk.open("1. e4 e5 *");
    let saved = desk.save();
    let circle = json!([{ "shape": "circle", "cell": 64 }]);
    for (request, cause) in [
        (json!({ "do": "fly" }), "bad request"),
        (json!({ "do": "delete", "node": 9 }), "there is no node 9"),
        (json!({ "do": "delete", "node": 0 }), "cannot be deleted"),
        (
            json!({ "do": "play", "node": 2, "moves": ["Nf3", "Nf3"] }),
            "illegal move 'Nf3' at ply 4",
        ),
        (json!({ "do": "note", "node": 1, "comment": "x", "marks": circle }), "off the board"),
        (json!({ "do": "tags", "tags": [["Event", "x"], ["FEN", "x"]] }), "cannot be set"),
        (json!({ "do": "appraise", "node": 1, "appraisal": "2 0 - 0 0 -" }), "out of range"),
        (json!({ "do": "toggle_group", "node": 1, "cell": 0 }), "no dead stones"),
        (json!({ "do": "new", "options": { "Game": "go:9x13" } }), "expected go[:N]"),
        (json!({ "do": "open", "options": { "Game": "chess" }, "index": 1 }), "no game"),
    ] {
        let error = desk.try_ask(request).unwrap_err();
        assert!(error.contains(cause), "{error}");
        assert_eq!(desk.save(), saved);
    }
}

#[test]
fn a_reply_has_no_control_character() {
    let mut desk = Desk::new();
    desk.open("(;SZ[9]C[a\u{1b}[2J\u{9b}b])");
    let line = desk.0.ask(r#"study {"do":"save"}"#, "").remove(0);
    assert!(line.contains(r"\u009bb") && !line.contains(char::is_control), "{line}");
}
