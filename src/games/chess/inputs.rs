//! What a network sees: each piece on each square, from a side's own end, with its king on the right,
//! and that side's [activity](super::activity).

use cozy_chess::{BitBoard, Board, Color, File, Piece};

use super::activity::{Army, WORDS};
use super::{Chess, endings};
use crate::game::{Features, Inputs, Layout, STAGES, Score, Side};

/// Writes the features for `us`: a word for each piece of each side, and then the `activity`.
#[inline(always)]
fn write_view(board: &Board, us: Color, activity: [u64; WORDS], features: &mut Features) {
    let (words, mut sets) = (&mut features.words[..12 + WORDS], [0; 8]);
    for piece in Piece::ALL {
        sets[piece as usize] = board.pieces(piece).0;
    }
    sets[6] = board.colors(us).0;
    let is_mirrored = board.king(us).file() < File::E;
    for set in &mut sets {
        let upright = if us == Color::Black { set.swap_bytes() } else { *set };
        *set = if is_mirrored { BitBoard(upright).flip_files().0 } else { upright };
    }
    for piece in 0..6 {
        (words[piece], words[6 + piece]) = (sets[piece] & sets[6], sets[piece] & !sets[6]);
    }
    words[12..].copy_from_slice(&activity);
}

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
            ..Layout::new("chess-pieces".into(), (12 + WORDS) * 64)
        })
    }

    #[inline(always)]
    fn features(&self, side: Side, features: &mut Features) {
        let (board, us) = (self.board(), Color::index(side.index()));
        write_view(board, us, Army::new(board, us).words(&Army::new(board, !us)), features);
    }

    #[inline(always)]
    fn both_features(&self, [first, second]: [&mut Features; 2]) {
        let board = self.board();
        let (white, black) = (Army::new(board, Color::White), Army::new(board, Color::Black));
        write_view(board, Color::White, white.words(&black), first);
        write_view(board, Color::Black, black.words(&white), second);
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
