//! What a network sees: for each side, how many empty cells have each kind of shape, which
//! threats it can make, and what they lead to. That is the same on every board, and under both rules.

use fearless_simd::Level;

use super::Gomoku;
use super::follow_ups::FOLLOW_UPS;
use super::ordering::NOWHERE;
use super::shape::{KINDS, Threat};
use crate::game::{FeatureSet, Features, Inputs, Side};

const THREATS: [Threat; 4] = [Threat::Fork, Threat::Four, Threat::FourThree, Threat::Unstoppable];

impl Inputs for Gomoku {
    /// The last move, the shapes that the last two made, and the threats in hand.
    fn correction_keys(&self) -> [u64; 3] {
        let [last, before] = self.tally.last;
        let made = |side, mv| match mv {
            NOWHERE => 0,
            _ => u64::from(self.meanings.of(self.shape(side, mv)).kind),
        };
        let counts = self.tally.threats.iter().flat_map(|counts| &counts[1..]);
        let threats = counts.fold(0, |key, &count| 5 * key + u64::from(count.min(4)));
        [last.into(), made(!self.side, last) << 8 | made(self.side, before), threats]
    }

    fn feature_set(&self) -> Option<FeatureSet> {
        Some(FeatureSet {
            is_own: true,
            counts: true,
            ..FeatureSet::new("gomoku-follow-ups", 2 * (KINDS + FOLLOW_UPS))
        })
    }

    #[inline(always)]
    fn write_features(&self, side: Side, features: &mut Features) {
        let follow_ups = self.stones.follow_ups(Level::new());
        let (kinds, rest) = features.counts_mut().split_at_mut(2 * KINDS);
        for (half, side) in [side, !side].into_iter().enumerate() {
            rest[half * FOLLOW_UPS..][..FOLLOW_UPS].copy_from_slice(&follow_ups[side.index()]);
            let counts = &mut kinds[half * KINDS..][..KINDS];
            counts.copy_from_slice(&self.tally.kinds[side.index()]);
            // The first kinds are unused, so their slots hold the threat flags.
            for (index, threat) in THREATS.into_iter().enumerate() {
                counts[index] = 4 * u8::from(self.count(side, threat) > 0);
            }
        }
    }
}
