//! What a network sees: each piece on each square, from a side's own end, with its king on the right.

use cozy_chess::{BitBoard, Board, Color, File};

use super::moves::piece_sets;
use super::{Chess, endings};
use crate::traits::{Features, Inputs, Layout, STAGES, Score, Side};

impl Inputs for Chess {
    const OTHER_STARTS: u16 = 960;

    fn other_start(&self, number: u16) -> Self {
        Self::from_board(Board::chess960_startpos(number.into()), 0)
    }

    fn layout(&self) -> Option<Layout> {
        Some(Layout {
            is_own: true,
            perspectives: 2,
            hidden: 128,
            ..Layout::new("chess-pieces".into(), 2 * 6 * 64)
        })
    }

    #[inline(always)]
    fn features(&self, side: Side, features: &mut Features) {
        let (board, us) = (self.board(), Color::index(side.index()));
        let is_mirrored = board.king(us).file() < File::E;
        let seen = |set: BitBoard| {
            let set = if us == Color::Black { set.flip_ranks() } else { set };
            if is_mirrored { set.flip_files().0 } else { set.0 }
        };
        let (ours, words) = (seen(board.colors(us)), &mut features.words[..12]);
        for (piece, set) in piece_sets(board).into_iter().enumerate() {
            (words[piece], words[6 + piece]) = (seen(set) & ours, seen(set) & !ours);
        }
    }

    #[inline(always)]
    fn stage(&self) -> usize {
        ((self.board().occupied().len() as usize - 1) / 8).min(STAGES - 1)
    }

    #[inline(always)]
    fn adjust(&self, score: Score) -> Score {
        endings::adjust(self.board(), score, self.now.clock)
    }
}
