//! Fitting an evaluation with one hidden layer: each feature has a weight in each of a few sums, and
//! the score is a weighted total of the sums that are positive.

use std::path::PathBuf;

use anyhow::Result;

use super::samples::{SCALE, Sample, read, report, sigmoid};
use crate::traits::{LANES, Random, Term, Tunable};

const EPOCHS: usize = 16;
const BATCH: usize = 512;
const RATE: f32 = 0.004;
/// The pull of each weight towards zero at each step, for a rate of 1.
const SHRINKING: f32 = 0.02;
/// A sum is printed in these parts, and the weights of the total in points for a whole.
const PARTS: f32 = 512.0;

/// A row for each feature, and last the weights of the total.
type Weights = [[f32; LANES]];

fn sums(sample: &Sample, weights: &Weights) -> [f32; LANES] {
    let mut sums = [0.0; LANES];
    for &(index, count) in &sample.counts {
        let row = &weights[usize::from(index)];
        sums = std::array::from_fn(|lane| sums[lane] + row[lane] * f32::from(count));
    }
    sums.map(|sum| sum.max(0.0))
}

fn error(sample: &Sample, sums: [f32; LANES], total: [f32; LANES]) -> f32 {
    let score: f32 = sums.into_iter().zip(total).map(|(sum, weight)| sum * weight).sum();
    sigmoid(SCALE * score) - sample.label
}

/// The slope of the squared error over `batch`.
fn gradient(batch: &[Sample], weights: &Weights) -> Vec<[f32; LANES]> {
    let (mut slopes, last) = (vec![[0.0; LANES]; weights.len()], weights.len() - 1);
    for sample in batch {
        let (sums, total) = (sums(sample, weights), weights[last]);
        let error = error(sample, sums, total);
        slopes[last] = std::array::from_fn(|lane| slopes[last][lane] + error * sums[lane]);
        let back: [f32; LANES] =
            std::array::from_fn(|lane| if sums[lane] > 0.0 { error * total[lane] } else { 0.0 });
        for &(index, count) in &sample.counts {
            let slope = &mut slopes[usize::from(index)];
            *slope = std::array::from_fn(|lane| slope[lane] + back[lane] * f32::from(count));
        }
    }
    slopes
}

/// Fits the weights from a random start by Adam, and prints them as Rust.
pub fn run<G: Tunable>(start: &G, files: &[PathBuf]) -> Result<()> {
    let (mut samples, held_out) = read(start, files)?;
    let (count, mut random) = (G::TERMS.last().map_or(0, |term| term.end()), Random::new(0));
    // A feature that occurs many times in a position moves the sums as many times as far, so its
    // steps are that much smaller. One that never occurs keeps no weight.
    let mut usual = vec![0.0; count + 1];
    for &(index, count) in samples.iter().flat_map(|sample| &sample.counts) {
        usual[usize::from(index)] += f32::from(count) / samples.len() as f32;
    }
    let mut start =
        |usual: f32| (random.below(201) as f32 - 100.0) / 1000.0 * usual.min(1.0) / (1.0 + usual);
    let mut weights: Vec<[f32; LANES]> =
        usual.iter().map(|&usual| std::array::from_fn(|_| start(usual))).collect();
    weights[count] = std::array::from_fn(|lane| if lane % 2 == 0 { 0.3 } else { -0.3 });

    let (mut momentum, mut second_moment) =
        (vec![0.0; LANES * weights.len()], vec![1.0; LANES * weights.len()]);
    for epoch in 0..EPOCHS {
        let rate = RATE * (1.0 - epoch as f32 / EPOCHS as f32).powi(2);
        random.shuffle(&mut samples);
        for batch in samples.chunks(BATCH) {
            let slopes = gradient(batch, &weights);
            let state = momentum.iter_mut().zip(&mut second_moment).zip(weights.as_flattened_mut());
            for (index, (((momentum, second_moment), weight), slope)) in
                state.zip(slopes.as_flattened()).enumerate()
            {
                let rate = rate / (1.0 + usual[index / LANES]);
                // The small terms keep idle numbers from dwindling to where arithmetic is slow.
                *momentum += 0.1 * (slope + 1e-12 - *momentum);
                *second_moment += 0.002 * (slope * slope + 1e-4 - *second_moment);
                *weight -= rate * (*momentum / f32::sqrt(*second_moment) + SHRINKING * *weight);
            }
        }
    }
    report([&samples, &held_out], |sample| error(sample, sums(sample, &weights), weights[count]));

    let in_lanes =
        |term: &Term| Term::new(term.name, LANES * term.start, [term.end() - term.start, LANES]);
    let total = Term::new("total", count, [1, 1]);
    let terms: Vec<Term> = G::TERMS.iter().chain([&total]).map(in_lanes).collect();
    let scaled = weights
        .iter()
        .enumerate()
        .flat_map(|(index, row)| row.map(|it| it * if index < count { PARTS } else { SCALE }));
    super::print("fit", scaled.collect(), &terms);
    Ok(())
}
