//! Muon (Jordan et al., 2024), the optimiser of the hidden layers. It steps along the orthogonal
//! matrix that is nearest to the momentum.

use bytemuck::{cast_slice, cast_slice_mut, pod_collect_to_vec};

use super::matrix::{Product, Rows};
use crate::train::lanes::{LANES, Lanes};

const MUON_RATE: f32 = 0.006;
const MOMENTUM: f32 = 0.95;
const WEIGHT_DECAY: f32 = 0.03;
/// The odd polynomial that takes each singular value towards 1, and how often it is applied.
const NEWTON_SCHULZ: [f32; 3] = [3.4445, -4.7750, 2.0315];
const ITERATIONS: usize = 5;

/// Moves a matrix of `weights` with so many `columns`, at a share of the full `rate`. `means` is its
/// momentum.
pub fn step(weights: &mut [f32], means: &mut [f32], slopes: &[f32], columns: usize, rate: f32) {
    let mut step: Vec<Lanes> = pod_collect_to_vec(slopes);
    for (slope, mean) in cast_slice_mut::<_, f32>(&mut step).iter_mut().zip(means) {
        *mean = MOMENTUM * *mean + *slope + 1e-12;
        *slope += MOMENTUM * *mean;
    }
    if slopes.iter().any(|&it| it != 0.0) {
        orthogonalise(&mut step, columns);
    }
    for (weight, step) in weights.iter_mut().zip(cast_slice::<_, f32>(&step)) {
        *weight -= MUON_RATE * rate * (step + WEIGHT_DECAY * *weight);
    }
}

fn orthogonalise(matrix: &mut Vec<Lanes>, columns: usize) {
    let (width, height) = (columns / LANES, matrix.len() * LANES / columns);
    let floats = cast_slice_mut::<_, f32>(matrix);
    let scale = 1.0 / (floats.iter().map(|it| it * it).sum::<f32>().sqrt() + 1e-9);
    floats.iter_mut().for_each(|it| *it *= scale);
    let product = |left: &[Lanes], right: &[Lanes], rows: usize, depth: usize, is_transposed| {
        let [left, right] = [left, right].map(|lanes| Rows { lanes, stride: width });
        let (product, mut lanes) =
            (Product { left, right, rows, depth, width }, vec![Lanes::default(); rows * width]);
        let out = Rows { lanes: &mut lanes[..], stride: width };
        if is_transposed {
            product.add_transposed(out)
        } else {
            product.write(out)
        }
        lanes
    };
    let [a, b, c] = NEWTON_SCHULZ;
    for _ in 0..ITERATIONS {
        let gram = product(matrix, matrix, columns, height, true);
        let mut factor = product(&gram, &gram, columns, columns, false);
        let floats = cast_slice_mut::<_, f32>(&mut factor);
        floats
            .iter_mut()
            .zip(cast_slice::<_, f32>(&gram))
            .for_each(|(it, gram)| *it = b * gram + c * *it);
        floats.iter_mut().step_by(columns + 1).for_each(|diagonal| *diagonal += a);
        *matrix = product(matrix, &factor, height, columns, false);
    }
}
