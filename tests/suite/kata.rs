//! KataGo's JSON analysis protocol.

use serde_json::{Value, json};

use crate::driver::{Plyad, objects, run};

const ENDLESS: u64 = 1 << 40;

/// A query on 9x9, with `more` fields in place of the usual ones.
fn query(id: &str, more: Value) -> String {
    let mut query = json!({
        "id": id, "moves": [], "rules": "chinese", "komi": 7, "boardXSize": 9, "boardYSize": 9, "maxVisits": 20,
    });
    query.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    query.to_string()
}

fn batch(lines: &[String]) -> Vec<Value> {
    objects(&run(&["--batch"], lines.join("\n")).out)
}

fn analyse(more: Value) -> Value {
    batch(&[query("q", more)]).pop().unwrap()
}

fn numbers(list: &Value) -> Vec<f64> {
    list.as_array().unwrap().iter().map(|it| it.as_f64().unwrap()).collect()
}

fn lead(reply: &Value) -> f64 {
    reply["rootInfo"]["scoreLead"].as_f64().unwrap()
}

fn next(engine: &mut Plyad) -> Value {
    objects(&engine.until("{")[0]).remove(0)
}

/// Black's wall on the fourth row from the top, and White's below it.
fn walls() -> Value {
    let wall = |(side, row)| "ABCDEFGHJ".chars().map(move |x| json!([side, format!("{x}{row}")]));
    [("B", 7), ("B", 6), ("W", 5), ("W", 4)].into_iter().flat_map(wall).collect()
}

#[test]
fn each_size_of_board_gets_its_own_network() {
    let under = |args: &[&str], size: u8| {
        let query = query("q", json!({"boardXSize": size, "boardYSize": size}));
        lead(&objects(&run(&[&["--batch", "--protocol", "kata"], args].concat(), query).out)[0])
    };
    let files = ["go9", "go"]
        .map(|name| format!("EvalFile={}/networks/{name}.safetensors", env!("CARGO_MANIFEST_DIR")));
    for (size, right, wrong) in [(9, &files[0], &files[1]), (19, &files[1], &files[0])] {
        let expected = under(&["--option", right], size);
        assert_ne!(under(&["--option", wrong], size), expected);
        assert_eq!([under(&[], size), under(&["--game", "go:9"], size)], [expected; 2]);
    }
}

#[test]
fn the_figures_are_blacks_and_run_from_the_top_left() {
    let ask = |player: &str, view: &str| {
        analyse(json!({
            "initialStones": walls(), "initialPlayer": player, "overrideSettings": { "reportAnalysisWinratesAs": view },
            "includeOwnership": true, "includeMovesOwnership": true, "includePolicy": true,
        }))
    };
    for (player, view, sign) in
        [("B", "BLACK", 1.0), ("W", "BLACK", 1.0), ("B", "WHITE", -1.0), ("W", "SIDETOMOVE", -1.0)]
    {
        let reply = ask(player, view);
        // Black has 36 points to 45, and gives 7.
        assert!((sign * lead(&reply) + 16.0).abs() < 6.0, "{reply}");
        assert!(sign * (reply["rootInfo"]["winrate"].as_f64().unwrap() - 0.5) < -0.3);
        assert_eq!(reply["rootInfo"]["currentPlayer"], player);
        for owners in [&reply["ownership"], &reply["moveInfos"][0]["ownership"]].map(numbers) {
            assert!(owners.len() == 81 && sign * owners[22] > 0.5 && sign * owners[49] < -0.5);
        }
        let policy = numbers(&reply["policy"]);
        let illegal = Vec::from_iter((0..82).filter(|&it| policy[it] == -1.0));
        assert_eq!(illegal, Vec::from_iter(18..54));
        assert!((policy.iter().sum::<f64>() + 36.0 - 1.0).abs() < 1e-3);
    }
}

#[test]
fn each_turn_is_answered_once_by_priority_with_its_visits() {
    let moves = json!([["B", "E5"], ["W", "(2,2)"], ["W", "pass"]]);
    let more = json!({ "moves": moves, "analyzeTurns": [0, 1, 2, 3], "priorities": [0, 5, -1, 5] });
    let replies = batch(&[query("q", more)]);
    let seen = replies.iter().map(|it| {
        format!("{}{}", it["turnNumber"], it["rootInfo"]["currentPlayer"].as_str().unwrap())
    });
    assert_eq!(Vec::from_iter(seen), ["1W", "3B", "0B", "2W"]);
    for reply in &replies {
        let infos = reply["moveInfos"].as_array().unwrap();
        assert_eq!(infos.iter().map(|it| it["visits"].as_u64().unwrap()).sum::<u64>(), 20);
        assert!(
            infos
                .iter()
                .zip(0..)
                .all(|(it, order)| it["order"] == order && it["pv"][0] == it["move"])
        );
    }
    let by_vertex = analyse(json!({ "moves": [["B", "E5"], ["W", "C7"], ["W", "pass"]] }));
    assert_eq!(by_vertex, replies[1]);
}

#[test]
fn a_pass_that_ends_the_game_has_its_count() {
    let moves = json!([["B", "A1"], ["W", "pass"]]);
    let reply = analyse(
        json!({ "initialStones": walls(), "moves": moves, "rules": "tromp-taylor", "komi": -20 }),
    );
    let best = &reply["moveInfos"][0];
    // Black has four rows and A1, and White only its two.
    assert_eq!((&best["move"], &best["scoreLead"]), (&json!("pass"), &json!(39.0)));
}

#[test]
fn each_rule_that_is_not_honoured_gets_a_warning() {
    let rules = json!({ "ko": "BANANA", "scoring": "AREA", "tax": "SEKI", "hasButton": false });
    let replies = batch(&[query("q", json!({ "rules": rules }))]);
    assert_eq!(replies.iter().filter(|it| it["field"] == "rules").count(), 2, "{replies:?}");
}

#[test]
fn a_handicap_is_paid_for_as_the_rules_say() {
    let ask = |komi: f64, bonus: Value| {
        let stones = json!([["B", "C3"], ["B", "G7"], ["B", "C7"]]);
        analyse(json!({ "initialStones": stones, "komi": komi, "whiteHandicapBonus": bonus }))
    };
    let chinese = ask(0.5, Value::Null);
    assert_eq!(chinese["rootInfo"]["currentPlayer"], "W");
    assert_eq!([&ask(3.5, json!("0")), &ask(1.5, json!("N-1"))], [&chinese; 2]);
    assert_ne!(ask(0.5, json!("0")), chinese);
}

#[test]
fn moves_are_avoided_and_allowed() {
    let names = |field: &str, moves: Value| {
        let reply = analyse(json!({ field: [{ "player": "B", "moves": moves, "untilDepth": 1 }] }));
        Vec::from_iter(reply["moveInfos"].as_array().unwrap().iter().map(|it| it["move"].clone()))
    };
    let usual = names("avoidMoves", json!([]));
    assert!(names("avoidMoves", usual.clone().into()).iter().all(|it| !usual.contains(it)));
    assert_eq!(names("allowMoves", json!(["A1"])), ["A1"]);
}

#[test]
fn a_bad_query_gets_its_error_and_the_rest_go_on() {
    let bad = [
        ("moves", json!([["B", "E5"], ["W", "E5"]])),
        ("moves", json!([["B", "K9"]])),
        ("moves", json!([["X", "A1"]])),
        ("moves", Value::Null),
        ("initialStones", json!([["B", "A1"], ["W", "A1"]])),
        ("initialStones", json!([["B", "A1"], ["W", "A2"], ["W", "B1"]])),
        ("boardXSize", json!(25)),
        ("boardYSize", json!(7)),
        ("komi", json!(6.25)),
        ("komi", json!("7")),
        ("rules", json!("martian")),
        ("maxVisits", json!(0)),
        ("analyzeTurns", json!([1])),
        ("priorities", json!([1, 2])),
        ("overrideSettings", json!({ "maxTime": -1 })),
        ("avoidMoves", json!([{ "player": "B", "moves": ["A1"] }])),
        ("action", json!("dance")),
    ];
    let mut lines =
        Vec::from_iter(bad.iter().map(|(field, value)| query(field, json!({ *field: value }))));
    lines.extend(["{".into(), "[]".into(), "{\"id\":1}".into(), query("good", json!({}))]);
    let replies = batch(&lines);
    assert_eq!(replies.len(), lines.len());
    for ((field, _), reply) in bad.iter().zip(&replies) {
        assert!(
            reply["error"].is_string() && reply["field"] == *field && reply["id"] == *field,
            "{reply}"
        );
    }
    assert!(replies[0]["error"].as_str().unwrap().starts_with("Illegal move 1: E5"));
    assert!(
        replies[bad.len()..][..3].iter().all(|it| it["error"].is_string() && it["id"].is_null())
    );
    assert_eq!(replies.last().unwrap()["rootInfo"]["visits"], 20);
}

#[test]
fn what_it_cannot_honour_gets_a_warning_and_the_analysis() {
    let more = json!({
        "rules": "stone_scoring", "includePVVisits": true, "includeOwnershipStdev": false,
        "overrideSettings": { "wideRootNoise": 0.04 },
    });
    let replies = batch(&[query("q", more)]);
    let warned = replies.iter().filter(|it| it["warning"].is_string()).map(|it| &it["field"]);
    assert_eq!(Vec::from_iter(warned), ["rules", "includePVVisits", "overrideSettings"]);
    assert_eq!(replies[3]["isDuringSearch"], false);
}

#[test]
fn terminating_ends_each_turn_with_one_last_reply() {
    // With more threads than cores, one endless search runs at a time.
    let mut engine =
        Plyad::start(&["--protocol", "kata", "--option", "Threads=256", "--option", "Hash=4"]);
    let more = json!({
        "moves": [["B", "E5"]], "analyzeTurns": [0, 1], "maxVisits": ENDLESS, "reportDuringSearchEvery": 0.01,
    });
    engine.send(&query("long", more));
    assert_eq!(next(&mut engine)["isDuringSearch"], true);
    let last = |engine: &mut Plyad| {
        std::iter::repeat_with(|| next(engine)).find(|it| it["isDuringSearch"] != true).unwrap()
    };
    engine.send(&query("short", json!({ "priority": -1 })));
    assert_eq!(last(&mut engine)["id"], "short");

    let action = json!({ "id": "stop", "action": "terminate", "terminateId": "long" });
    engine.send(&action.to_string());
    assert_eq!(last(&mut engine), action);
    let dropped =
        json!({ "id": "long", "turnNumber": 1, "isDuringSearch": false, "noResults": true });
    assert_eq!(last(&mut engine), dropped);
    assert!(last(&mut engine)["rootInfo"]["visits"].as_u64().unwrap() > 0);
    assert_eq!(engine.finish(), (Some(0), Vec::new()));
}

#[test]
fn the_end_of_the_input_waits_for_the_queue_and_a_session_answers_alike() {
    let lines = Vec::from_iter((0..12).map(|id| query(&id.to_string(), json!({ "komi": id }))));
    let mut replies = objects(&run(&[], lines.join("\n")).out);
    replies.sort_by_key(|it| it["id"].as_str().unwrap().parse::<u32>().unwrap());
    let mut in_session = String::new();
    plyad::Session::new().send(&lines.join("\n"), |line| in_session += &format!("{line}\n"));
    assert_eq!((replies.len(), &replies), (12, &objects(&in_session)));
}
