//! The readers of files without the files, for the fuzzer.

use super::matches::Offsets;
use super::play::Saved;
use super::positions::{for_each_line_of, set_up};
use crate::engine::Engine;

fn set_each(engine: &mut Engine, data: &[u8], mut translate: impl FnMut(&str) -> Option<String>) {
    let _ = for_each_line_of(data, "the data", |_, line| {
        let _ = line.and_then(|text| set_up(engine, translate(text).as_deref().unwrap_or(text)));
        Ok(true)
    });
}

pub fn positions(engine: &mut Engine, data: &[u8]) {
    set_each(engine, data, |_| None);
}

pub fn openings(engine: &mut Engine, data: &[u8]) {
    let offsets = Offsets { board: [15, 15], takes_single_cells: true };
    set_each(engine, data, |text| offsets.moves_of(text).ok()?);
}

/// A game that is accepted must be saved in a way that reads back.
pub fn saved(engine: &mut Engine, data: &[u8]) {
    if let Ok(saved) = Saved::read(data) {
        assert_eq!(Saved::read(saved.to_string().as_bytes()).ok().as_ref(), Some(&saved));
        if engine.set_option("Game", &saved.game).is_ok() {
            let _ = engine.set_position(saved.setup.fen.as_deref(), &saved.setup.moves);
        }
    }
}
