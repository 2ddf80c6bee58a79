//! Fitting the weights: logistic regression by Adam, on small batches.

use std::path::PathBuf;

use anyhow::Result;

use super::samples::{SCALE, Sample, read, report, sigmoid};
use crate::traits::{Random, Score, Term, Tunable};

const EPOCHS: usize = 24;
const BATCH: usize = 4096;
/// The pulls on a weight, against the sum of all errors: towards its neighbours, towards zero, and
/// towards the other half of its pair. They settle the weights that the data hardly touch.
const SMOOTHING: f32 = 0.02;
const SHRINKING: f32 = 0.001;
const PAIRING: f32 = 0.001;

type Weights = [[f32; 2]];

impl Sample {
    fn error(&self, weights: &Weights) -> f32 {
        let mut sums = [0.0; 2];
        for &(index, count) in &self.counts {
            sums = [0, 1]
                .map(|half| sums[half] + weights[usize::from(index)][half] * f32::from(count));
        }
        sigmoid(sums[0] * self.shares[0] + sums[1] * self.shares[1]) - self.label
    }
}

/// The slope of the cross-entropy over `batch`, which stands for all `total` samples, and of the pulls.
fn gradient(batch: &[Sample], total: usize, weights: &Weights, terms: &[Term]) -> Vec<[f32; 2]> {
    let mut slopes = vec![[0.0; 2]; weights.len()];
    let scale = total as f32 / batch.len() as f32 / SCALE;
    for sample in batch {
        let error = sample.error(weights) * scale;
        for &(index, count) in &sample.counts {
            let slope = &mut slopes[usize::from(index)];
            *slope =
                [0, 1].map(|half| slope[half] + error * sample.shares[half] * f32::from(count));
        }
    }
    for (slope, [first, second]) in slopes.iter_mut().zip(weights) {
        let pull = PAIRING * (first - second);
        *slope = [slope[0] + pull, slope[1] - pull];
    }
    for term in terms.iter().filter(|term| term.shape[0] * term.shape[1] > 5) {
        for (index, half) in (term.start..term.end()).flat_map(|index| [(index, 0), (index, 1)]) {
            slopes[index][half] += SHRINKING * weights[index][half];
            let below =
                Some(index + term.shape[1]).filter(|&i| term.is_smooth[0] && i < term.end());
            let beside = Some(index + 1)
                .filter(|i| term.is_smooth[1] && (i - term.start) % term.shape[1] > 0);
            for other in below.into_iter().chain(beside) {
                let pull = SMOOTHING * (weights[index][half] - weights[other][half]);
                slopes[index][half] += pull;
                slopes[other][half] -= pull;
            }
        }
    }
    slopes
}

/// Fits the weights from the `first` ones on, and prints them as Rust.
pub fn run<G: Tunable>(start: &G, first: &[[Score; 2]], files: &[PathBuf]) -> Result<()> {
    let (mut samples, held_out) = read(start, files)?;
    let mut weights: Vec<[f32; 2]> = first.iter().map(|pair| pair.map(|w| w as f32)).collect();
    let (mut momentum, mut second_moment) =
        (vec![0.0; 2 * weights.len()], vec![0.0; 2 * weights.len()]);
    let mut random = Random::new(0);
    for epoch in 0..EPOCHS {
        let rate = 0.5 * (1.0 - epoch as f32 / EPOCHS as f32).powi(2);
        random.shuffle(&mut samples);
        for batch in samples.chunks(BATCH) {
            let slopes = gradient(batch, samples.len(), &weights, G::TERMS);
            for (index, slope) in slopes.as_flattened().iter().enumerate() {
                momentum[index] += 0.1 * (slope - momentum[index]);
                second_moment[index] += 0.01 * (slope * slope - second_moment[index]);
                weights.as_flattened_mut()[index] -=
                    rate * momentum[index] / (second_moment[index].sqrt() + 1e-9);
            }
        }
    }
    report([&samples, &held_out], |sample| sample.error(&weights));
    print(&weights, G::TERMS);
    Ok(())
}

fn print(weights: &Weights, terms: &[Term]) {
    println!(
        "//! Written by `plyad tune fit`, from Plyad's own games. `terms.rs` explains the tables.\n"
    );
    println!(
        "use super::pair as p;\nuse super::terms::COUNT;\n\npub static WEIGHTS: [i32; COUNT] = ["
    );
    for term in terms {
        println!("    // {}", term.name);
        for row in
            weights[term.start..term.end()].chunks(term.shape[1]).flat_map(|row| row.chunks(8))
        {
            let pairs: Vec<_> = row
                .iter()
                .map(|w| format!("p({},{}),", w[0].round() as i32, w[1].round() as i32))
                .collect();
            println!("    {}", pairs.join(" "));
        }
    }
    println!("];");
}
