//! What a network sees: each side's stones and threats, where a stone can land, and how many cells are left.

use super::{Bits, Connect4};
use crate::game::{FeatureSet, Features, Inputs, Side};

/// The number of cell planes. The count of empty cells follows them.
const PLANES: usize = 5;

impl<B: Bits> Connect4<B> {
    /// The features in one plane.
    const PLANE: usize = 8 * B::COLUMNS as usize;
}

impl<B: Bits> Inputs for Connect4<B> {
    fn feature_set(&self) -> Option<FeatureSet> {
        let name = format!("connect4-{}x{}", self.size.width, self.size.height);
        Some(FeatureSet { symmetries: 2, ..FeatureSet::new(name, PLANES * Self::PLANE + 64) })
    }

    #[inline(always)]
    fn write_features(&self, _: Side, features: &mut Features) {
        let empty = self.empty();
        let planes: [B; PLANES] = [
            self.own,
            self.theirs(),
            self.own_wins & empty,
            self.their_wins & empty,
            self.playable(),
        ];
        for (index, cells) in planes.into_iter().enumerate() {
            let cells: u128 = cells.into();
            features.insert_bits(index * Self::PLANE, cells as u64);
            if Self::PLANE > 64 {
                features.insert_bits(index * Self::PLANE + 64, (cells >> 64) as u64);
            }
        }
        features.insert(PLANES * Self::PLANE + empty.count() as usize);
    }
}

impl<B: Bits> Connect4<B> {
    pub(super) fn mirrored_feature(&self, symmetry: usize, feature: usize) -> usize {
        let (column, width) = (feature % Self::PLANE / 8, usize::from(self.size.width));
        match symmetry == 1 && feature < PLANES * Self::PLANE && column < width {
            true => feature - 8 * column + 8 * (width - 1 - column),
            false => feature,
        }
    }
}
