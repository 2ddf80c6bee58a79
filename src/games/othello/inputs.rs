//! What a network sees. A small one learns much more from these sets than from the discs alone.

use super::Othello;
use super::bitboard::{Squares, beside, board, mobility};
use crate::game::Features;

/// The number of square planes. The count of empty squares follows them.
const PLANES: usize = 12;
pub const FEATURES: usize = 64 * PLANES + 65;

impl Othello {
    #[inline(always)]
    pub(super) fn insert_features(&self, features: &mut Features) {
        let Self { own, other, empty, legal, .. } = *self;
        let (across, down) = (beside(empty), empty << 8 | empty >> 8);
        let (sides, slants) = (across | down, beside(down));
        // Discs are split into four planes by how they touch empty squares.
        let exposures = [across & down, across ^ down, slants & !sides, !(slants | sides)];
        for (index, exposure) in exposures.into_iter().enumerate() {
            features.insert_bits(128 * index, own & exposure);
            features.insert_bits(128 * index + 64, other & exposure);
        }
        features.insert_bits(64 * 8, legal);
        features.insert_bits(64 * 9, mobility(other, own) & empty);
        features.insert_bits(64 * 10, empty & exposures[3]);
        features.insert_bits(64 * 11, self.corners_of_odd_quarters());
        features.insert(64 * PLANES + empty.count_ones() as usize);
    }

    #[inline(always)]
    fn corners_of_odd_quarters(&self) -> Squares {
        let (half, mut odd) = (self.size / 2, 0);
        for shift in [0, half, 8 * half, 9 * half] {
            let quarter = board(half) << shift;
            odd |= quarter * Squares::from((quarter & self.empty).count_ones() % 2);
        }
        odd & self.corners()
    }

    pub(super) fn mirrored_feature(&self, symmetry: usize, feature: usize) -> usize {
        if feature >= 64 * PLANES {
            return feature;
        }
        let size = usize::from(self.size);
        let flip = |line: usize, bit: usize| {
            if symmetry & bit != 0 && line < size { size - 1 - line } else { line }
        };
        let (x, y) = (flip(feature % 8, 1), flip(feature / 8 % 8, 2));
        feature / 64 * 64 + if symmetry & 4 != 0 { 8 * x + y } else { 8 * y + x }
    }
}
