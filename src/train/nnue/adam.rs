//! AdamW, on features that are centred.
//!
//! A feature that nearly always holds, or holds many times, moves a unit as its bias does, and so
//! much faster that the unit dies. So each is taken as its difference from its mean, and the bias
//! makes up for that (LeCun et al., *Efficient BackProp*).

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};

use super::model::{MOST_WEIGHT, Model};
use crate::train::lanes::Lanes;

/// How quickly the mean of the gradient, and that of its square, forget.
const FORGETTING: [f32; 2] = [0.1, 0.003];

pub struct Adam {
    /// The running means, for each vector of weights.
    moments: Vec<[Lanes; 2]>,
    steps: i32,
    /// How many times each feature holds, on average.
    means: Vec<f32>,
}

impl Adam {
    pub fn new(model: &Model, means: Vec<f32>) -> Self {
        Self { moments: vec![[Lanes::default(); 2]; model.weights.len()], steps: 0, means }
    }

    /// Steps against the sum of `gradients`, and clears them. Only the features' weights decay.
    pub fn step(
        &mut self,
        model: &mut Model,
        gradients: &mut [&mut [Lanes]],
        rate: f32,
        decay: f32,
    ) {
        self.steps += 1;
        // Both means start from zero, and are too small until they have seen enough steps.
        let [first, second] = FORGETTING.map(|it| 1.0 - (1.0 - it).powi(self.steps));
        let (kept, rate) = (1.0 - rate * decay, rate * second.sqrt() / first);
        let (width, bias) = (model.width(), self.means.len() * model.width());
        let (rows, rest) = model.weights.split_at_mut(bias);
        dispatch!(Level::new(), simd => {
            let mut bias_slopes = vec![Lanes::default(); width];
            for (index, weights) in rest.iter_mut().enumerate() {
                let slopes = take_sum(simd, gradients, bias + index);
                update(weights, &mut self.moments[bias + index], slopes, 1.0, rate);
                bias_slopes.get_mut(index).into_iter().for_each(|it| it.store(slopes));
            }
            for (feature, &mean) in self.means.iter().enumerate() {
                for (unit, index) in (feature * width..).take(width).enumerate() {
                    let slopes = take_sum(simd, gradients, index) - bias_slopes[unit].load(simd) * mean;
                    let before = rows[index].load(simd);
                    update(&mut rows[index], &mut self.moments[index], slopes, kept, rate);
                    rest[unit].add(before - rows[index].load(simd), mean);
                }
            }
        });
    }
}

#[inline(always)]
fn take_sum<S: Simd>(simd: S, gradients: &mut [&mut [Lanes]], index: usize) -> f32x16<S> {
    let mut sum = f32x16::splat(simd, 0.0);
    for gradient in gradients {
        sum += std::mem::take(&mut gradient[index]).load(simd);
    }
    sum
}

#[inline(always)]
fn update<S: Simd>(
    weights: &mut Lanes,
    [mean, square]: &mut [Lanes; 2],
    slopes: f32x16<S>,
    kept: f32,
    rate: f32,
) {
    let simd = slopes.simd;
    // The small terms keep idle numbers from dwindling to where arithmetic is slow.
    mean.add(slopes + 1e-20 - mean.load(simd), FORGETTING[0]);
    square.add(slopes * slopes + 1e-12 - square.load(simd), FORGETTING[1]);
    let stepped = weights.load(simd) * kept - mean.load(simd) * rate / square.load(simd).sqrt();
    weights.store(stepped.max(-MOST_WEIGHT).min(MOST_WEIGHT));
}
