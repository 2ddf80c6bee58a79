//! Notes on moves, which a record can be given and can have taken out again.

/// Ends a note whose move had the same mark already. That mark then stays when the note goes.
const AGREED: &str = "(Agreed.)";

/// How bad a move was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blame {
    Inaccuracy,
    Mistake,
    Blunder,
}

/// What is written beside a move.
#[derive(Clone, Debug, Default)]
pub struct Note {
    pub blame: Option<Blame>,
    pub comment: String,
    /// A line to play in its place.
    pub variation: Vec<String>,
}

/// Recognises a note at the start of a text. It returns the text after the note, and the note's
/// blame and the first move of its variation.
pub type Recogniser = fn(&str) -> Option<(&str, Note)>;

impl Note {
    /// The comment to write beside a move that may have the note's mark already.
    pub(super) fn text(&self, has_same_mark: bool) -> String {
        if has_same_mark { format!("{} {AGREED}", self.comment) } else { self.comment.clone() }
    }

    /// Takes the notes that `recognise` knows out of `comment`. Those that brought no mark of their
    /// own come back without a blame.
    pub(super) fn take_from(comment: &mut String, recognise: Recogniser) -> Vec<Self> {
        let (mut notes, mut kept, mut rest) = (Vec::new(), String::new(), comment.as_str());
        while let Some(word) = rest.split_inclusive(char::is_whitespace).next() {
            let Some((after, mut note)) = recognise(rest) else {
                kept += word;
                rest = &rest[word.len()..];
                continue;
            };
            let after_agreement = after.trim_start().strip_prefix(AGREED);
            note.blame.take_if(|_| after_agreement.is_some());
            notes.push(note);
            rest = after_agreement.unwrap_or(after).trim_start();
        }
        if !notes.is_empty() {
            *comment = kept.trim_end().into();
        }
        notes
    }
}
