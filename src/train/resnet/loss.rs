//! How far a network's outputs are from a sample.

use super::samples::Sample;
use crate::network::resnet::GROUP;
use crate::network::resnet::outputs::{CERTAINTY, LATER, LEAD, OWNER, Prospects, WIN, softmax};

// The weights of the parts, beside the policy's of 1.
const LATER_WEIGHTS: [f32; 2] = [0.25, 0.1];
const OWNERSHIP_WEIGHT: f32 = 12.0;
/// Where the board is not counted, who owns a cell matters less.
const UNCOUNTED_OWNERSHIP_WEIGHT: f32 = 3.0;
const VALUE_WEIGHT: f32 = 1.5;
const LEAD_WEIGHT: f32 = 0.6;

/// With komi, an error in the lead counts for up to this much more where the lead should be sure.
const MOST_LEAD_EMPHASIS: f32 = 3.0;

/// How a game is to end, for the side to move in a sample.
pub struct Target {
    /// For each cell, from -1 to 1.
    pub owners: Vec<f32>,
    /// In points.
    pub lead: Option<f32>,
    /// Some points of further komi, each with the expected result under it.
    pub chances: Vec<(f32, f32)>,
}

pub struct Loss {
    /// This and `is_guessed` are right only if the loss is measured, as they take time.
    pub total: f32,
    /// Whether the policy's favourite is the sample's.
    pub is_guessed: bool,
    /// The slope of each output.
    pub slopes: Vec<f32>,
}

fn cross_entropy(target: f32, chance: f32) -> f32 {
    let term = |target: f32, chance: f32| -target * chance.max(1e-7).ln();
    term(target, chance) + term(1.0 - target, 1.0 - chance)
}

impl Loss {
    /// With no `target`, it is the loss of the moves alone.
    pub fn new(
        sample: &Sample,
        target: Option<&Target>,
        outputs: &[f32],
        seen: &Prospects,
        is_measured: bool,
    ) -> Self {
        let mut loss = Self { total: 0.0, is_guessed: false, slopes: vec![0.0; outputs.len()] };
        loss.add_policy(sample, outputs, is_measured);
        loss.add_later_moves(sample, outputs);
        if let Some(target) = target {
            let by_count = loss.add_chances(target, seen) + loss.add_lead(sample, target, seen);
            loss.add_owners(target, seen, by_count, is_measured);
        }
        loss
    }

    fn add_policy(&mut self, sample: &Sample, outputs: &[f32], is_measured: bool) {
        let mut chances = Vec::from_iter(sample.policy.iter().map(|it| it.0.read(outputs)));
        softmax(&mut chances);
        let weights = Vec::from_iter(sample.policy.iter().map(|it| it.1));
        let total: f32 = weights.iter().sum();
        for (&(logit, weight), chance) in sample.policy.iter().zip(&chances).filter(|_| total > 0.0)
        {
            self.total -= if weight > 0.0 { weight / total * chance.ln() } else { 0.0 };
            logit.indices().for_each(|index| self.slopes[index] += chance - weight / total);
        }
        let favourite =
            |values: &[f32]| (0..values.len()).max_by(|&a, &b| values[a].total_cmp(&values[b]));
        self.is_guessed = is_measured && favourite(&chances) == favourite(&weights);
    }

    fn add_later_moves(&mut self, sample: &Sample, outputs: &[f32]) {
        for ((first, weight), cell) in LATER.into_iter().zip(LATER_WEIGHTS).zip(sample.later) {
            let Some(cell) = cell else { continue };
            let logits = outputs[first..].iter().step_by(GROUP).take(outputs.len() / GROUP - 1);
            let mut chances = Vec::from_iter(logits.copied());
            softmax(&mut chances);
            self.total -= weight * chances[cell].ln();
            chances[cell] -= 1.0;
            self.slopes[first..]
                .iter_mut()
                .step_by(GROUP)
                .zip(chances)
                .for_each(|(slope, it)| *slope = weight * it);
        }
    }

    /// Returns the slope of each point in the count.
    fn add_chances(&mut self, target: &Target, seen: &Prospects) -> f32 {
        let (global, weight) =
            (self.slopes.len() - GROUP, VALUE_WEIGHT / target.chances.len() as f32);
        for &(points, wanted) in &target.chances {
            let chance = seen.odds.chance(points);
            self.total += weight * cross_entropy(wanted, chance);
            self.slopes[global + WIN] += weight * (chance - wanted);
            self.slopes[global + CERTAINTY] +=
                weight * (chance - wanted) * (seen.count + points / seen.unit);
        }
        self.slopes[global + WIN] * seen.odds.per_point
    }

    /// Huber's loss. Returns the slope of each point in the count.
    fn add_lead(&mut self, sample: &Sample, target: &Target, seen: &Prospects) -> f32 {
        let emphasis =
            sample.komi.map_or(1.0, |_| (seen.unit / seen.spread()).min(MOST_LEAD_EMPHASIS));
        let (global, weight) = (self.slopes.len() - GROUP, LEAD_WEIGHT * emphasis);
        let error = target.lead.map_or(0.0, |it| seen.lead - it / seen.unit);
        let clipped = error.clamp(-1.0, 1.0);
        self.total += weight * clipped * (error - clipped / 2.0);
        self.slopes[global + LEAD] = weight * clipped;
        weight * clipped / seen.unit
    }

    fn add_owners(&mut self, target: &Target, seen: &Prospects, by_count: f32, is_measured: bool) {
        let weight =
            if target.lead.is_some() { OWNERSHIP_WEIGHT } else { UNCOUNTED_OWNERSHIP_WEIGHT }
                / seen.ownership.len() as f32;
        for (cell, (guess, owner)) in seen.ownership.iter().zip(&target.owners).enumerate() {
            if is_measured {
                self.total += weight * cross_entropy(0.5 + 0.5 * owner, 0.5 + 0.5 * guess);
            }
            self.slopes[cell * GROUP + OWNER] =
                weight * (guess - owner) + by_count * (1.0 - guess * guess);
        }
    }
}
