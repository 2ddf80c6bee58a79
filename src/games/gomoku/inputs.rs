//! What a network sees: for each side, how many empty cells have each kind of shape, and which
//! threats it can make. That is the same on every board, and under both rules.

use super::Gomoku;
use super::shape::{KINDS, Threat};
use crate::traits::{Features, Inputs, Layout, Side};

const THREATS: [Threat; 4] = [Threat::Fork, Threat::Four, Threat::FourThree, Threat::Unstoppable];

impl Inputs for Gomoku {
    const BOARD_SYMMETRIES: usize = 8;
    fn layout(&self) -> Option<Layout> {
        Some(Layout {
            is_own: true,
            counts: true,
            ..Layout::new("gomoku-shapes".into(), 2 * KINDS)
        })
    }

    #[inline(always)]
    fn features(&self, side: Side, features: &mut Features) {
        for (half, counts) in features.counts_mut().chunks_exact_mut(KINDS).enumerate() {
            let side = if half == 0 { side } else { !side };
            counts.copy_from_slice(&self.tally.kinds[side.index()]);
            // The first kinds are idle, so there is room for the threats.
            for (index, threat) in THREATS.into_iter().enumerate() {
                counts[index] = 4 * u8::from(self.count(side, threat) > 0);
            }
        }
    }
}
