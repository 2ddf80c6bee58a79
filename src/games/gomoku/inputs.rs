//! What a network sees: for each side, how many empty cells have each kind of shape, which
//! threats it can make, and what they lead to. That is the same on every board, and under both rules.

use fearless_simd::Level;

use super::Gomoku;
use super::follow_ups::FOLLOW_UPS;
use super::shape::{KINDS, Threat};
use crate::game::{Features, Inputs, Layout, Side};

const THREATS: [Threat; 4] = [Threat::Fork, Threat::Four, Threat::FourThree, Threat::Unstoppable];

impl Inputs for Gomoku {
    const BOARD_SYMMETRIES: usize = 8;
    const CACHES_SCORES: bool = true;
    fn layout(&self) -> Option<Layout> {
        Some(Layout {
            is_own: true,
            counts: true,
            ..Layout::new("gomoku-follow-ups".into(), 2 * (KINDS + FOLLOW_UPS))
        })
    }

    #[inline(always)]
    fn features(&self, side: Side, features: &mut Features) {
        let follow_ups = self.stones.follow_ups(Level::new());
        let (kinds, rest) = features.counts_mut().split_at_mut(2 * KINDS);
        for (half, side) in [side, !side].into_iter().enumerate() {
            rest[half * FOLLOW_UPS..][..FOLLOW_UPS].copy_from_slice(&follow_ups[side.index()]);
            let counts = &mut kinds[half * KINDS..][..KINDS];
            counts.copy_from_slice(&self.tally.kinds[side.index()]);
            // The first kinds are idle, so there is room for the threats.
            for (index, threat) in THREATS.into_iter().enumerate() {
                counts[index] = 4 * u8::from(self.count(side, threat) > 0);
            }
        }
    }
}
