//! Adam (Kingma and Ba, 2015), which every fit shares. It has no bias correction of its own, so a
//! caller corrects its rate or warms it up.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};

use super::lanes::{LANES, Lanes};

pub struct Adam {
    /// How quickly the mean of the gradient, and that of its square, forget: 1 − β₁ and 1 − β₂.
    forgetting: [f32; 2],
    /// Those two means, for each vector of weights.
    moments: Vec<[Lanes; 2]>,
}

impl Adam {
    /// An optimiser for so many `weights`, which must be a multiple of [`LANES`].
    pub fn new(weights: usize, forgetting: [f32; 2]) -> Self {
        Self { forgetting, moments: vec![Default::default(); weights / LANES] }
    }

    /// Takes in the `slopes` of one vector of weights, and returns what to subtract from them.
    #[inline(always)]
    pub fn change<S: Simd>(&mut self, index: usize, slopes: f32x16<S>, rate: f32) -> f32x16<S> {
        let ([mean, square], simd) = (&mut self.moments[index], slopes.simd);
        // The small terms keep idle means from becoming subnormal, where arithmetic is slow.
        mean.add(slopes + 1e-20 - mean.load(simd), self.forgetting[0]);
        square.add(slopes * slopes + 1e-12 - square.load(simd), self.forgetting[1]);
        mean.load(simd) * rate / square.load(simd).sqrt()
    }

    /// Moves all the `weights` against their `slopes`.
    pub fn step(&mut self, weights: &mut [f32], slopes: &[f32], rate: f32) {
        dispatch!(Level::new(), simd => {
            for (index, weights) in weights.chunks_exact_mut(LANES).enumerate() {
                let slopes = f32x16::from_slice(simd, &slopes[index * LANES..][..LANES]);
                let change = self.change(index, slopes, rate);
                (f32x16::from_slice(simd, weights) - change).store_slice(weights);
            }
        });
    }
}
