//! Playing through a record.

use std::sync::Arc;

use anyhow::{Context, Result};

use super::{Record, Source};
use crate::engine::AnyPosition;
use crate::game::{Move, Style, quote};

impl Record {
    /// Plays the game from `start`, and returns where it ends. `visit` gets each move, after the
    /// position that it is played in. A position may be repeated, as some rules of Go allow.
    pub fn replay(
        &self,
        start: &AnyPosition,
        mut visit: impl FnMut(&Arc<AnyPosition>, Move) -> Result<()>,
    ) -> Result<Arc<AnyPosition>> {
        let style = Style { chess960: self.rules.is_chess960(), ..Style::default() };
        let set_up =
            |fen: Option<&str>, moves: &str| start.set_up(fen, moves, style, &mut Vec::new());
        let (fen, mut ply) = (self.setup.fen.as_deref(), 0);
        let mut play = |mut position: Arc<AnyPosition>, names: &[String]| {
            for name in names {
                ply += 1;
                if position.has_ended() {
                    // A game of Go may be resumed after two passes, any number of times.
                    position = position.with_turn(position.side_to_move());
                }
                let refusal = || format!("illegal move {} at ply {ply}", quote(name));
                let mv = position.read_imposed_move(name).with_context(refusal)?;
                visit(&position, mv)?;
                position = position.step(mv);
            }
            anyhow::Ok(position)
        };
        let names = match self.source {
            // Here moves may be run together.
            Source::None => set_up(fen, &self.setup.moves)?.played(style, false),
            _ => self.setup.moves.split_whitespace().map(Into::into).collect(),
        };
        let mut position = play(set_up(fen, "")?, &names)?;
        for sequel in &self.sequels {
            position = match sequel.is_turn_change() {
                true => position.with_turn(sequel.turn),
                false => set_up(sequel.after(&position.fen(style))?.fen.as_deref(), "")
                    .with_context(|| sequel.describe())?,
            };
            position = play(position, &sequel.moves)?;
        }
        Ok(position)
    }
}
