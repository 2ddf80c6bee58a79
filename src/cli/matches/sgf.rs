//! A game of Go as SGF.

use sgf_parse::SgfNode;
use sgf_parse::go::Prop;

use super::game::{Ending, Fault, Played};
use crate::traits::{Cell, Outcome, Side};

pub fn write(game: &Played, [black, white]: [&str; 2], size: u8, komi: &str) -> String {
    let how = match game.ending {
        Ending::Rules | Ending::Adjudicated => "",
        Ending::Resigned => "R",
        Ending::Forfeit(Fault::Overrun, _) => "T",
        Ending::Forfeit(..) => "F",
    };
    let result = match game.outcome {
        Outcome::Win(Side::First) => format!("B+{how}"),
        Outcome::Win(Side::Second) => format!("W+{how}"),
        Outcome::Draw => "0".into(),
    };
    let note = game.ending.forfeit().map(|(_, deed)| ("GC", format!("The loser {deed}")));
    let (side, number) = (size.to_string(), (game.number + 1).to_string());
    let root = [
        ("FF", "4"),
        ("GM", "1"),
        ("CA", "UTF-8"),
        ("SZ", &side),
        ("KM", komi),
        ("RU", "Chinese"),
        ("RO", &number),
        ("PB", black),
        ("PW", white),
        ("RE", &result),
    ];
    let root = root.into_iter().chain(note.iter().map(|(name, text)| (*name, text.as_str())));
    // As typed properties, a square board's size would be written `9:9`, which SGF forbids.
    let property = |(name, value): (&str, &str)| Prop::Unknown(name.into(), vec![value.into()]);
    let add_move = |later: Option<SgfNode<Prop>>, (ply, name): (usize, &String)| {
        let letters = |Cell { x, y }| [x, size - 1 - y].map(|line| char::from(b'a' + line));
        let point: String = Cell::from_gtp(name).into_iter().flat_map(letters).collect();
        Some(SgfNode::new(
            vec![property((["B", "W"][ply % 2], &point))],
            Vec::from_iter(later),
            false,
        ))
    };
    let moves = game.record.iter().enumerate().rev().fold(None, add_move);
    SgfNode::new(root.map(property).collect(), Vec::from_iter(moves), true).serialize() + "\n"
}
