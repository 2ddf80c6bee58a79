//! Checkers, and its records in PDN.

use crate::driver::{Plyad, file, folder, run};
use crate::rules_only::{output, refusal};

fn after(position: &str, query: &str) -> String {
    let mut engine = Plyad::engine("checkers", "auto");
    engine.send(&format!("position {position}"));
    engine.query(query)
}

#[test]
fn a_jump_may_be_shortened_unless_that_is_ambiguous() {
    for name in ["10x19x28", "10x28", "10-28", "e3xa7", "e3a7"] {
        assert_eq!(after(&format!("fen B:W15,24,32:B10 moves {name}"), "played"), "10x19x28");
    }
    let fork = "fen B:W6,7,14,15:B2";
    assert_eq!(after(fork, "moves").split(' ').count(), 2);
    assert!(refusal("checkers", &format!("{fork} moves 2x18")).contains("several jumps fit"));
    // A king goes round the ring either way, and takes the same men.
    assert_eq!(after("fen B:W6,7,14,15,32:BK2 moves 2x2", "fen"), "W:W32:BK2");
}

#[test]
fn being_crowned_ends_a_jump() {
    assert_eq!(after("fen B:W26,27:B22", "moves"), "22x31");
    assert_eq!(after("fen B:W26,27:BK22", "moves"), "22x31x24");
}

#[test]
fn a_draw_can_be_left_unclaimed() {
    let round = "1-5 32-28 5-1 28-32";
    assert_eq!(after(&format!("fen B:WK32:BK1 moves {round}"), "result"), "none");
    assert_eq!(after(&format!("fen B:WK32:BK1 moves {round} {round}"), "result"), "draw");
    assert_eq!(after("fen B:WK32:BK1,2:H79:F70 moves 1-5", "result"), "draw");
    assert_eq!(after("fen B:WK32:BK1,2:H79:F70 moves 1-5 32-28 2-6", "result"), "none");
    let input = "position fen B:WK32:BK1:H80 moves 1-5\ngo depth 3";
    assert!(output(&["--batch", "--game", "checkers"], input).contains("bestmove 32-2"));
}

#[test]
fn a_refusal_names_its_cause() {
    for (position, cause) in [
        ("startpos moves 11-15 22-18 9-13", "a side that can jump must"),
        ("fen B:W15,24:B10 moves 10x19", "as far as it can"),
        ("startpos moves 22-18", "no piece there"),
        ("startpos moves 33-28", "from 1 to 32"),
        ("startpos moves 11", "expected a move such as 11-15"),
        ("fen W:W31-50:B1-20", "from 1 to 32"),
        ("fen B:W21:B21", "square 21 is given twice"),
        ("fen B:W2:B9", "would have been crowned"),
        ("fen W21:B1", "expected the side to move"),
    ] {
        assert!(refusal("checkers", position).contains(cause), "{}", refusal("checkers", position));
    }
}

#[test]
fn pdn_is_read_as_people_write_it() {
    let wanted =
        after("startpos moves 11-15 22-18 15x22 25x18 12-16 29-25 10-14 24-19 16-20", "fen");
    let rest = "3. 12-16 29-25 4. 10-14 24-19 5. 16-20";
    for text in [
        format!(
            "[Event \"?\"]\n[GameType \"21,B,8,8,N1,0\"]\n\n1. 11-15 22-18 2. 15x22 25x18 {rest} *"
        ),
        format!("1.11-15 22-18 2.15-22 25-18 {rest} 1-1"),
        format!("[Black \"A\"]\r\n1. 11 - 15 22-18* 2. 15x22! {{best}} 25x18 (26x17) {rest} 0-0"),
        format!("[GameType \"21\"]\n1. 1115 2218 2. 15×22 25×18 {rest}"),
        "[Event \"A book\"]\n11-15, 22-18, 15-22, 25-18, 12-16, 29-25, 10-14, 24-19, 16-20".into(),
        format!(
            "[Setup \"1\"]\n[FEN \"W:W21-32:B1-10,12,15.\"]\n1. ... 22-18 2. 15x22 25x18 {rest}"
        ),
    ] {
        let out = output(&["play", "--two-players", "--load", &file("habits.pdn", &text)], "fen\n");
        assert!(out.contains(&wanted), "{text}\n{out}");
    }
    let legs = file("legs.pdn", "[FEN \"B:W15,24,32:B10\"]\n1. 10x19 19x28 32-27 *");
    assert!(output(&["play", "--two-players", "--load", &legs], "fen\n").contains("B:W27:B28"));
}

#[test]
fn in_pdn_the_first_score_is_blacks() {
    let place = folder("checkers-pdn");
    for (result, words) in [("1-0", "won by Black"), ("0-2", "won by White"), ("1-1", "drawn")] {
        let copy = format!("{place}/{result}.pdn");
        let text = format!("[Black \"Ann\"]\n[White \"Bo\"]\n1. 11-15 23-19 {result}\n");
        let out = output(&["review", "-", "--nodes", "2", "--output", &copy], &text);
        assert!(out.contains(words) && out.find("Ann") < out.find("Bo"), "{out}");
        assert!(output(&["review", &copy, "--nodes", "2"], "").contains(words));
    }
    let path = format!("{place}/won.pdn");
    let terms = ["--games", "1", "--openings", &file("won.txt", "B:W15:B10"), "--output", &path];
    output(&[&["match", "checkers", "random", "random"], &terms[..]].concat(), "");
    let saved = std::fs::read_to_string(&path).unwrap();
    assert!(saved.contains("[GameType \"21\"]") && saved.contains("[Result \"1-0\"]"), "{saved}");
    assert!(!saved.contains("Variant"));
}

#[test]
fn a_game_with_a_word_for_its_type_is_still_checkers_once_saved() {
    let copy = format!("{}/copy.pdn", folder("checkers-word"));
    output(&["review", "-", "--output", &copy], "[GameType \"English\"]\n1-1\n");
    assert!(std::fs::read_to_string(&copy).unwrap().contains("[GameType \"English\"]"));
    assert!(output(&["play", "--two-players", "--load", &copy], "fen\n").contains("B:W21,22"));
}

#[test]
fn a_count_of_discs_is_not_taken_for_a_move() {
    assert!(output(&["review", "-"], "[Result \"21-43\"]\n21-43\n").contains("(othello)"));
    assert!(output(&["review", "-"], "[Result \"1-1\"]\n1-1\n").contains("(checkers)"));
    for (index, text) in
        ["[Result \"21 : 43\"]\nD3 C3", "[Result \"2-0\"]\n22:18"].iter().enumerate()
    {
        let copy = format!("{}/copy.pgn", folder(&format!("discs-{index}")));
        let heading = |out: String| out.lines().next().unwrap().to_owned();
        let first = heading(output(&["review", "-", "--nodes", "2", "--output", &copy], text));
        assert!(first.contains("(othello)"), "{first}");
        assert_eq!(heading(output(&["review", &copy, "--nodes", "2"], "")), first);
    }
}

#[test]
fn another_kind_of_draughts_is_refused_by_name() {
    let result = run(&["review", "-"], "[GameType \"20,W,10,10,N2,0\"]\n1. 32-28 19-23 *");
    assert!(result.status == 1 && result.err.contains("its GameType is 20"), "{result:?}");
    let result = run(&["review", "-"], "[GameType \"25\"]\n1. c3-d4 f6-e5 *");
    assert!(result.status == 1 && result.err.contains("its GameType is 25"), "{result:?}");
    let result = run(&["review", "-"], "[GameType \"Pool checkers\"]\n1. 11-15 23-19 *");
    assert!(result.status == 1 && result.err.contains("is 'Pool checkers'"), "{result:?}");
}
