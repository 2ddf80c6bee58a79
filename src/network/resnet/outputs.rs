//! What a network's outputs mean: a group for each cell, and then one for the whole board. All are
//! for the side to move.

use std::f32::consts::{LN_2, LOG2_E};

use super::GROUP;
use crate::game::{Move, PlaneSet, Rules, Symmetry};

// Cell outputs. A move's logit is `TARGET` at its target cell plus `ORIGIN` at its origin.
const TARGET: usize = 0;
const ORIGIN: usize = 1;
/// The cell output whose tanh is the ownership.
pub const OWNER: usize = 2;
/// The logits of the targets of the two moves after this one. Only training reads them.
pub const LATER: [usize; 2] = [3, 4];

// Board outputs. The logit of winning is `WIN` plus `CERTAINTY` times the count.
pub const WIN: usize = 0;
pub const CERTAINTY: usize = 1;
/// The board output that is added to the count to give the lead.
pub const LEAD: usize = 2;
/// The logits of moves that have no cell, such as a pass, begin here.
const NO_CELL: usize = 3;

/// The bounds of [`Prospects::spread`]: in points, and in units.
const NARROWEST_SPREAD: f32 = 1.5;
const WIDEST_SPREAD: f32 = 0.7;

/// The outputs that add up to the logit of a move.
#[derive(Clone, Copy)]
pub struct Logit(usize, Option<usize>);

impl Logit {
    /// The outputs for `mv`, when the network sees the board under `symmetry`.
    pub fn new(game: &impl Rules, mv: Move, geometry: PlaneSet, symmetry: Symmetry) -> Self {
        let first = |cell| GROUP * geometry.mirrored(symmetry, cell);
        let no_cell = GROUP * geometry.cells() + NO_CELL + usize::from(mv) % (GROUP - NO_CELL);
        Self(
            game.target_cell(mv).map_or(no_cell, |cell| first(cell) + TARGET),
            game.origin_cell(mv).map(|cell| first(cell) + ORIGIN),
        )
    }

    /// The index of the cell that the move ends on. A move without one has the number of cells.
    pub fn cell(self) -> usize {
        self.0 / GROUP
    }

    pub fn indices(self) -> impl Iterator<Item = usize> {
        std::iter::once(self.0).chain(self.1)
    }

    pub fn read(self, outputs: &[f32]) -> f32 {
        self.indices().map(|index| outputs[index]).sum()
    }
}

/// e to a `power`, which is clamped to ±30 so that no probability is zero. Unlike the standard `exp`, it
/// vectorises, and rounds alike on every machine.
#[inline]
fn exp(power: f32) -> f32 {
    /// Adding this leaves the nearest integer in the low bits, with the bias of an exponent.
    const ROUNDER: f32 = ((3 << 22) + 127) as f32;
    let power = power.clamp(-30.0, 30.0);
    let twos = power * LOG2_E + ROUNDER;
    let x = power - (twos - ROUNDER) * LN_2;
    let series =
        1.0 + x * (1.0 + x * (0.5 + x * (1.0 / 6.0 + x * (1.0 / 24.0 + x * (1.0 / 120.0)))));
    f32::from_bits(twos.to_bits() << 23) * series
}

/// Turns logits into probabilities.
pub fn softmax(logits: &mut [f32]) {
    let greatest = logits.iter().fold(f32::MIN, |most, &it| if it > most { it } else { most });
    logits.iter_mut().for_each(|it| *it = exp(*it - greatest));
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|it| *it /= total);
}

#[inline]
fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + exp(-logit))
}

/// The chance of a win, as a logistic curve of the points that a side is given.
#[derive(Clone, Copy)]
pub struct Odds {
    pub logit: f32,
    pub per_point: f32,
}

impl Odds {
    /// The expected result with so many more `points` of komi.
    pub fn chance(self, points: f32) -> f32 {
        sigmoid(self.logit + self.per_point * points)
    }

    /// The same odds if `sign` is 1, and the other side's if it is -1.
    pub fn signed(self, sign: f32) -> Self {
        Self { logit: sign * self.logit, ..self }
    }
}

/// What a network expects of the end of the game.
pub struct Prospects {
    /// Each cell's predicted owner, from -1 to 1.
    pub ownership: Vec<f32>,
    /// The unit of `count` and `lead`: the square root of the number of cells.
    pub unit: f32,
    /// The total ownership plus komi. Lead and value are derived from it, so that few games teach much.
    pub count: f32,
    pub lead: f32,
    pub odds: Odds,
}

impl Prospects {
    /// `komi` is the points that the side to move gets.
    pub fn new(outputs: &[f32], komi: f32) -> Self {
        let (global, cells) = outputs.as_chunks::<GROUP>().0.split_last().expect("there is a head");
        let mut ownership = Vec::from_iter(cells.iter().map(|it| it[OWNER]));
        ownership.iter_mut().for_each(|it| *it = 2.0 * sigmoid(2.0 * *it) - 1.0);
        let unit = (cells.len() as f32).sqrt();
        let count = (ownership.iter().sum::<f32>() + komi) / unit;
        let odds = Odds {
            logit: global[WIN] + global[CERTAINTY] * count,
            per_point: global[CERTAINTY] / unit,
        };
        Self { ownership, unit, count, lead: count + global[LEAD], odds }
    }

    /// The expected result, from 0 to 1.
    pub fn value(&self) -> f32 {
        self.odds.chance(0.0)
    }

    /// How unsure the lead is: the points that would add 1 to the logit of winning.
    pub fn spread(&self) -> f32 {
        (1.0 / self.odds.per_point.max(1.0 / (WIDEST_SPREAD * self.unit))).max(NARROWEST_SPREAD)
    }
}
