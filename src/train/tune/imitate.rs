//! Fitting the weights of moves: softmax regression on the moves that the search chose.

use anyhow::{Result, ensure};

use crate::game::{Move, Random};
use crate::games::{Imitable, Term};

/// The choices to learn from, repeats included, and the most passes over them.
const STEPS: usize = 400_000;
const EPOCHS: usize = 12;
const RATE: f32 = 0.08;
/// The pull of each weight towards zero, which settles those that are seldom seen.
const SHRINKING: f32 = 2.0;
/// One part in this many is left out of the fit, to measure it by.
const HELD_OUT: usize = 10;
/// Weights are printed in these parts of a unit of log-odds.
const PARTS: f32 = 100.0;

/// The features of each move in a position, the chosen move first.
pub struct Choice(Vec<Box<[u16]>>);

impl Choice {
    /// `None` if `chosen` is not among the moves that have features.
    pub fn new(game: &impl Imitable, chosen: Move) -> Option<Self> {
        let mut moves = game.move_features();
        let index = moves.iter().position(|(mv, _)| *mv == chosen)?;
        moves.swap(0, index);
        Some(Self(
            moves.into_iter().map(|(_, all)| all.into_iter().map(|i| i as u16).collect()).collect(),
        ))
    }

    fn chances(&self, weights: &[f32]) -> Vec<f32> {
        let odds = |all: &[u16]| libm::expf(all.iter().map(|&i| weights[usize::from(i)]).sum());
        let odds: Vec<f32> = self.0.iter().map(|features| odds(features)).collect();
        let total: f32 = odds.iter().sum();
        odds.iter().map(|odds| odds / total).collect()
    }
}

/// Fits the weights from zero by AdaGrad, and prints them as Rust.
pub fn run(mut choices: Vec<Choice>, terms: &[Term]) -> Result<()> {
    ensure!(choices.len() >= HELD_OUT, "there are too few moves");
    let held_out = choices.split_off(choices.len() - choices.len() / HELD_OUT);
    let count = terms.last().map_or(0, |term| term.end());
    let (mut weights, mut second_moment) = (vec![0.0; count], vec![0.01; count]);
    let mut random = Random::new(0);
    for _ in 0..STEPS.div_ceil(choices.len()).min(EPOCHS) {
        random.shuffle(&mut choices);
        for batch in choices.chunks(16) {
            let pull = SHRINKING * batch.len() as f32 / choices.len() as f32;
            let mut slopes: Vec<f32> = weights.iter().map(|weight| pull * weight).collect();
            for choice in batch {
                for (index, chance) in choice.chances(&weights).into_iter().enumerate() {
                    let error = chance - f32::from(index == 0);
                    choice.0[index]
                        .iter()
                        .for_each(|&feature| slopes[usize::from(feature)] += error);
                }
            }
            for (index, slope) in slopes.into_iter().enumerate() {
                second_moment[index] += slope * slope;
                weights[index] -= RATE * slope / f32::sqrt(second_moment[index]);
            }
        }
    }
    for (name, choices) in [("fitted", &choices), ("held out", &held_out)] {
        let is_guessed = |choice: &&Choice| {
            let chances = choice.chances(&weights);
            chances[1..].iter().all(|&chance| chance < chances[0])
        };
        let share = 100.0 * choices.iter().filter(is_guessed).count() as f64 / choices.len() as f64;
        eprintln!("{} moves {name}: {share:.1}% are guessed first", choices.len());
    }
    super::print("imitate", weights.iter().map(|weight| PARTS * weight).collect(), terms);
    Ok(())
}
