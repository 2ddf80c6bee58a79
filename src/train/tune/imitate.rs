//! Fitting the weights of moves: softmax regression on the moves that the search chose.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::game::{Move, Random, Rules};
use crate::games::{Imitable, Term};
use crate::train::adam::Adam;
use crate::train::lanes::LANES;
use crate::train::shard::{NO_SCORE, Shard};

/// The choices to learn from, repeats included, and the most passes over them.
const STEPS: usize = 400_000;
const EPOCHS: usize = 12;
const RATE: f32 = 0.00025;
/// Many features are rare, so Adam must remember their gradients for the whole fit.
const FORGETTING: [f32; 2] = [0.1, 1e-5];
/// A side that scores less than this is lost whatever it plays, so its moves teach nothing.
const HOPELESS: i16 = -700;
/// The pull of each weight towards zero, which settles those that are seldom seen.
const SHRINKING: f32 = 2.0;
/// One part in this many is left out of the fit, to measure it by.
const HELD_OUT: usize = 10;
/// Weights are printed in these parts of a unit of log-odds.
const PARTS: f32 = 100.0;

/// The features of each move in a position, the chosen move first.
struct Choice(Vec<Box<[u16]>>);

impl Choice {
    /// `None` if `chosen` is not among the moves that have features.
    fn new(game: &impl Imitable, chosen: Move) -> Option<Self> {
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

/// The choices in the shard at `path`.
fn read<G: Imitable + Rules>(start: &G, path: &Path) -> Result<Vec<Choice>> {
    let mut choices = Vec::new();
    for episode in Shard::load(path)?.records {
        let mut game = start.clone();
        for (&mv, &score) in episode.moves.iter().zip(&episode.scores) {
            ensure!(game.outcome().is_none() && game.is_legal(mv), "it has an illegal move");
            if score != NO_SCORE && score > HOPELESS {
                choices.extend(Choice::new(&game, mv));
            }
            game.play(mv);
        }
    }
    Ok(choices)
}

/// Fits the weights from zero to the games in `shards`, and prints them as Rust.
pub fn run<G: Imitable + Rules>(start: &G, shards: &[PathBuf]) -> Result<()> {
    let mut choices = Vec::new();
    for path in shards {
        choices
            .extend(read(start, path).with_context(|| format!("cannot read {}", path.display()))?);
    }
    ensure!(choices.len() >= HELD_OUT, "there are too few moves");
    let held_out = choices.split_off(choices.len() - choices.len() / HELD_OUT);
    let count = G::MOVE_TERMS.last().map_or(0, |term| term.end());
    let mut weights = vec![0.0; count.next_multiple_of(LANES)];
    let mut adam = Adam::new(weights.len(), FORGETTING);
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
            adam.step(&mut weights, &slopes, RATE);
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
    print(&weights[..count], G::MOVE_TERMS);
    Ok(())
}

fn print(weights: &[f32], terms: &[Term]) {
    println!("//! Written by `plyad tune imitate`, from Plyad's own games.\n");
    println!("#[rustfmt::skip]\npub static WEIGHTS: [i16; {}] = [", weights.len());
    for term in terms {
        println!("    // {}", term.name);
        let rows = weights[term.start..term.end()].chunks(term.shape[1]);
        for row in rows.flat_map(|row| row.chunks(16)) {
            let numbers = row.iter().map(|weight| format!("{},", (PARTS * weight).round() as i16));
            println!("    {}", numbers.collect::<Vec<_>>().join(" "));
        }
    }
    println!("];");
}
