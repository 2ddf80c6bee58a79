//! The positions that an evaluation is fitted to.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use crate::traits::{Style, Tunable};

/// The score at which the odds of winning are e to 1. It fixes the unit of the weights.
pub const SCALE: f32 = 150.0;
/// How much of a position's label is the game's result. The rest is the search's score.
const RESULT_SHARE: f32 = 0.4;
/// One part in this many is left out of the fit, to measure it by.
const HELD_OUT: usize = 20;

pub struct Sample {
    pub counts: Box<[(u16, i16)]>,
    pub shares: [f32; 2],
    pub label: f32,
}

pub fn sigmoid(score: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-score / SCALE))
}

impl Sample {
    fn read<G: Tunable>(start: &G, line: &str) -> Result<Option<Self>> {
        let [fen, score, half_points, ..] = line.split('\t').collect::<Vec<_>>()[..] else {
            bail!("expected three columns");
        };
        let label = RESULT_SHARE * half_points.parse::<f32>()? / 2.0
            + (1.0 - RESULT_SHARE) * sigmoid(score.parse()?);
        Ok(start.read_fen(fen, Style::default(), &mut Vec::new())?.term_counts().map(|features| {
            let counts = (0..).zip(features.counts).filter(|&(_, count)| count != 0);
            let counts = counts.map(|(index, count)| (index, count as i16)).collect();
            Self { counts, shares: features.shares, label }
        }))
    }
}

/// The samples to fit, and those that are held out.
pub fn read<G: Tunable>(start: &G, files: &[PathBuf]) -> Result<(Vec<Sample>, Vec<Sample>)> {
    let mut samples = Vec::new();
    for file in files {
        let text = std::fs::read_to_string(file)
            .with_context(|| format!("cannot read {}", file.display()))?;
        for (line, number) in text.lines().zip(1..) {
            samples.extend(
                Sample::read(start, line)
                    .with_context(|| format!("{}, line {number}", file.display()))?,
            );
        }
    }
    ensure!(samples.len() >= HELD_OUT, "there are too few positions");
    let held_out = samples.split_off(samples.len() - samples.len() / HELD_OUT);
    Ok((samples, held_out))
}

/// Tells how well the fit does on both kinds.
pub fn report(samples: [&[Sample]; 2], error: impl Fn(&Sample) -> f32) {
    for (name, samples) in ["fitted", "held out"].into_iter().zip(samples) {
        let squares: f64 = samples.iter().map(|sample| f64::from(error(sample).powi(2))).sum();
        let mean = squares / samples.len() as f64;
        eprintln!("{} positions {name}: mean squared error {mean:.6}", samples.len());
    }
}
