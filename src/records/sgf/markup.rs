//! Between a node's comment, annotations and markup, and its notes.

use super::syntax::{Property, escape, unescape};
use super::{Board, Node};
use crate::records::tree::{Mark, Notes, Shape};

/// The private property that holds the figures of a review.
const REVIEW: &str = "XR";
const TERRITORY: [&str; 2] = ["TB", "TW"];
const SHAPES: [(&str, Shape); 8] = [
    ("CR", Shape::Circle),
    ("TR", Shape::Triangle),
    ("SQ", Shape::Square),
    ("MA", Shape::Cross),
    ("SL", Shape::Highlight),
    ("LB", Shape::Label),
    ("AR", Shape::Arrow),
    ("LN", Shape::Line),
];
/// Each annotation, with its value and the glyph of PGN that says the same.
const GLYPHS: [(&str, &str, u32); 12] = [
    ("TE", "1", 1),
    ("BM", "1", 2),
    ("TE", "2", 3),
    ("BM", "2", 4),
    ("IT", "", 5),
    ("DO", "", 6),
    ("DM", "1", 10),
    ("UC", "1", 13),
    ("GW", "1", 14),
    ("GB", "1", 15),
    ("GW", "2", 18),
    ("GB", "2", 19),
];

/// The marks in one `value` of the property `name`. There are none if it cannot be read.
fn marks_in(name: &str, shape: Shape, value: &str, board: &Board) -> Vec<Mark> {
    let (mark, index) =
        (|cell| Mark { shape, cell, to: None, text: String::new() }, |it| board.index(it));
    let pair =
        value.split_once(':').and_then(|(first, rest)| Some((index(board.cell(first)?), rest)));
    match shape {
        Shape::Label => {
            Vec::from_iter(pair.map(|(cell, text)| Mark { text: unescape(text), ..mark(cell) }))
        }
        Shape::Arrow | Shape::Line => {
            Vec::from_iter(pair.and_then(|(cell, to)| {
                Some(Mark { to: Some(index(board.cell(to)?)), ..mark(cell) })
            }))
        }
        _ => {
            board.cells(name, value).unwrap_or_default().into_iter().map(index).map(mark).collect()
        }
    }
}

pub fn read_notes(node: &Node, board: &Board) -> Notes {
    let text = |name| {
        Vec::from_iter(node.values(name).map(unescape))
            .join("\n")
            .replace("\r\n", "\n")
            .replace('\r', "\n")
    };
    let glyph = |(name, values): &Property| {
        let kinds = || GLYPHS.iter().filter(|it| it.0 == name);
        kinds()
            .find(|it| values.iter().any(|value| value.trim() == it.1))
            .or(kinds().next())
            .map(|it| it.2)
    };
    let marks =
        |name, shape| node.values(name).flat_map(move |it| marks_in(name, shape, it, board));
    Notes {
        lead_in: text("N"),
        comment: text("C"),
        glyphs: node.properties.iter().filter_map(glyph).collect(),
        marks: SHAPES.into_iter().flat_map(|(name, shape)| marks(name, shape)).collect(),
        territory: TERRITORY.map(|name| marks(name, Shape::Square).map(|it| it.cell).collect()),
        appraisal: text(REVIEW),
    }
}

/// The properties of `node`, changed as far as they do not say what `notes` do.
pub fn write_notes(mut node: Node, notes: &Notes, board: &Board) -> Vec<Property> {
    let was = read_notes(&node, board);
    let mut replace = |name: &str, values: Vec<String>| {
        node.properties.retain(|it| it.0 != name);
        node.properties.extend((!values.is_empty()).then(|| (name.into(), values)));
    };
    for (name, was, now) in [
        ("N", &was.lead_in, &notes.lead_in),
        ("C", &was.comment, &notes.comment),
        (REVIEW, &was.appraisal, &notes.appraisal),
    ] {
        if was != now {
            replace(name, Vec::from_iter((!now.is_empty()).then(|| escape(now))));
        }
    }
    for (name, ..) in GLYPHS.iter().filter(|_| was.glyphs != notes.glyphs) {
        let found = GLYPHS.iter().rfind(|it| it.0 == *name && notes.glyphs.contains(&it.2));
        replace(name, Vec::from_iter(found.map(|it| it.1.into())));
    }
    let point = |index: usize| Some(board.point(board.cell_at(index)?));
    let value = |mark: &Mark| match mark.to {
        Some(to) => Some(format!("{}:{}", point(mark.cell)?, point(to)?)),
        None if mark.shape == Shape::Label => {
            Some(format!("{}:{}", point(mark.cell)?, escape(&mark.text)))
        }
        None => point(mark.cell),
    };
    for (name, shape) in SHAPES {
        let [was, now] =
            [&was, notes].map(|it| Vec::from_iter(it.marks.iter().filter(|it| it.shape == shape)));
        if was != now {
            replace(name, now.into_iter().filter_map(value).collect());
        }
    }
    for (name, cells) in
        TERRITORY.into_iter().zip(&notes.territory).filter(|_| was.territory != notes.territory)
    {
        replace(name, cells.iter().copied().filter_map(point).collect());
    }
    node.properties
}
