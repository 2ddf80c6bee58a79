//! The analysis commands of GTP, read as Sabaki and Lizzie read them.

use std::collections::HashMap;

use crate::driver::Plyad;
use crate::go::{SETTLED, board, last_reply};

/// What a line says of one move.
struct Info {
    fields: HashMap<String, String>,
    pv: Vec<String>,
}

impl Info {
    fn number(&self, name: &str) -> f64 {
        self.fields[name].parse().unwrap()
    }
}

/// The moves and the ownership in the last line of analysis that `commands` give.
fn analyse(commands: &str) -> (Vec<Info>, Vec<f64>) {
    let reply = last_reply(commands);
    let line =
        reply.lines().rfind(|it| it.starts_with("info ")).unwrap_or_else(|| panic!("{reply}"));
    let (moves, ownership) = line.split_once(" ownership ").unwrap_or((line, ""));
    let words = |text: &str| Vec::from_iter(text.split_whitespace().map(String::from));
    let read = |text: &str| {
        let (fields, pv) = text.split_once(" pv ").unwrap();
        Info {
            fields: words(fields).chunks(2).map(|it| (it[0].clone(), it[1].clone())).collect(),
            pv: words(pv),
        }
    };
    (
        moves.split("info ").skip(1).map(read).collect(),
        words(ownership).iter().map(|it| it.parse().unwrap()).collect(),
    )
}

#[test]
fn any_input_ends_an_analysis() {
    let mut engine = Plyad::start(&["--game", "go:9"]);
    let lines = engine.ask("3 lz-analyze B 1", "info");
    assert_eq!(lines[0], "=3");
    let names = Vec::from_iter(lines[1].split(' ').skip(1).step_by(2).take(7));
    assert_eq!(names, ["move", "visits", "winrate", "prior", "lcb", "order", "pv"]);
    let lines = engine.ask("4 name", "=4");
    assert_eq!(lines[lines.len() - 2..], ["", "=4 Plyad"]);

    let played = engine.ask("plyad-nodes 300\nlz-genmove_analyze b 1", "play").pop().unwrap();
    assert_eq!(engine.ask(&played.replace("play", "play w"), "?").pop().unwrap(), "? illegal move");
}

#[test]
fn minmoves_lists_untried_moves_and_their_priors_come_to_one() {
    let (moves, _) = analyse("boardsize 7|plyad-nodes 60|lz-genmove_analyze b minmoves 100");
    assert_eq!(moves.len(), 49);
    assert!((moves.iter().map(|it| it.number("prior")).sum::<f64>() - 10_000.0).abs() < 30.0);
    assert!(
        moves
            .iter()
            .all(|it| it.number("lcb") <= it.number("winrate") && it.pv[0] == it.fields["move"])
    );
    assert!(moves[0].number("lcb") > 0.0 && moves[48].number("visits") == 0.0);
}

#[test]
fn avoid_and_allow_hold_for_as_many_plies_as_they_say() {
    let ask = |settings: &str| {
        analyse(&format!("boardsize 7|plyad-nodes 200|lz-genmove_analyze b 50 {settings}")).0
    };
    let moves = ask("allow b d4,C3 1 avoid w B2:F6,pass,resign 2 minmoves 9");
    let is_edge = |it: &str| it.contains(['A', 'G', '1', '7']);
    assert!(moves.len() == 2 && moves.iter().all(|it| ["D4", "C3"].contains(&&*it.pv[0])));
    assert!(is_edge(&moves[0].pv[1]) && !is_edge(&moves[0].pv[2]), "{:?}", moves[0].pv);
    assert_eq!(last_reply("lz-genmove_analyze b avoid b D4"), "? syntax error");
}

#[test]
fn the_score_and_the_ownership_are_the_movers() {
    for (side, sign) in [("b", 1.0), ("w", -1.0)] {
        let (moves, ownership) = analyse(&format!(
            "{}|kgs-rules chinese|kata-genmove_analyze {side} 50 ownership true",
            board(&SETTLED)
        ));
        assert!((sign * moves[0].number("scoreLead") - 6.5).abs() < 4.0, "{:?}", moves[0].fields);
        assert!((0.0..=0.5).contains(&(0.5 + sign * (0.5 - moves[0].number("winrate")))));
        let is_right = |(cell, owner): (usize, &f64)| (sign * owner > 0.0) == (cell % 7 < 4);
        assert!(
            ownership.len() == 49 && ownership.iter().enumerate().all(is_right),
            "{ownership:?}"
        );
    }
}
