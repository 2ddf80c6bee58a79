//! The readers of files without the files, for the fuzzer.

use std::io::Cursor;

use super::matches::Offsets;
use super::positions::set_up;
use crate::engine::{AnyPosition, Engine, Registry};
use crate::records::line::entries;
use crate::records::{Blame, Format, Note, Reader, Record, Source};
use crate::study::engine_for;

fn set_each(engine: &mut Engine, data: &[u8], mut translate: impl FnMut(&str) -> Option<String>) {
    for text in entries(data).filter_map(|entry| entry.ok()?.text.ok()) {
        let _ = set_up(engine, translate(&text).as_deref().unwrap_or(&text));
    }
}

pub fn positions(engine: &mut Engine, data: &[u8]) {
    set_each(engine, data, |_| None);
}

pub fn openings(engine: &mut Engine, data: &[u8]) {
    let offsets = Offsets { board: [15, 15], takes_single_cells: true };
    set_each(engine, data, |text| offsets.moves_of(text).ok()?);
}

fn reader(data: &[u8]) -> Reader {
    Reader::new(Cursor::new(data.to_vec()), &Registry::default()).expect("it is in memory")
}

/// A game that is legal must read back as the same game, once it has notes.
pub fn records(engine: &mut Engine, data: &[u8]) {
    for record in reader(data).records().flatten() {
        let format = match record.source {
            Source::Pgn(_) => Format::Pgn,
            Source::Sgf(_) => Format::Sgf,
            Source::None if reader(data).format() == Some(Format::Saved) => Format::Saved,
            Source::None => Format::Lines,
        };
        let mut notes = Vec::new();
        let mut note = |position: &std::sync::Arc<AnyPosition>, mv| {
            let variation = position.record_line(&[mv]);
            notes.push(Note { blame: Some(Blame::Mistake), comment: "a ] } \\".into(), variation });
            Ok(())
        };
        let Ok(engine) = engine_for(&record, engine.games()) else { continue };
        if record.replay(&engine.start(), &mut note).is_err() || format == Format::Lines {
            continue;
        }
        let text =
            record.write(engine.games(), format, &[], &notes).expect("it came from that format");
        let again =
            reader(text.as_bytes()).first().unwrap_or_else(|error| panic!("{error:#} in {text}"));
        // Moves may have been given their standard names, so the positions are compared.
        let essence = |it: Record| {
            let end = it.replay(&engine.start(), |_, _| Ok(())).expect("it is legal");
            (end.fen(Default::default()), it.game, it.rules, it.handicap, it.result.map(|it| it.0))
        };
        assert_eq!(essence(again), essence(record), "{text}");
    }
}
