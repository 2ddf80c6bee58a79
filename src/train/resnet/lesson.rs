//! What each sample of a game should have expected of its end.
//!
//! The samples are taken from the last to the first, for TD(λ): a target is partly the network's
//! output for the next sample, and partly that sample's own target. That varies far less than the
//! result of one game.

use super::loss::{Loss, Target};
use super::samples::{Draw, Sample};
use crate::game::Random;
use crate::network::resnet::outputs::{Odds, Prospects};
use crate::train::shard::OWNED;

/// The share of a target that is the network's output for the next sample.
const NEXT_SHARE: f32 = 0.4;
/// The same for the lead and the chances that go with it. A network understates a lead a little, and
/// with a greater share that adds up from sample to sample, until a stone in the opening is worth half.
const NEXT_SHARE_OF_LEAD: f32 = 0.1;
/// In a record that was not played out, this share of the final ownership is the network's own guess.
const GUESSED_SHARE: f32 = 0.6;
/// A sample is asked for its chance under this many komis, which spread over so many logits either
/// side of the fair one. So even a lopsided game shows how sure a lead is.
const KOMIS: usize = 4;
const KOMI_RANGE: f32 = 4.0;
/// A count makes the result sure: this is the logit for each point of it.
const SURE_PER_POINT: f32 = 10.0;

/// What a pass over some games is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// The targets are the plain facts, so that losses can be compared.
    Measuring,
    /// With self-play to learn endings from, the rough guess at the end of a record is not needed.
    Learning { has_self_play: bool },
}

/// How a game is to end, for the first player.
pub struct Lesson<'a> {
    draw: &'a Draw<'a>,
    purpose: Purpose,
    random: Random,
    is_begun: bool,
    /// For each cell, from -1 to 1.
    owners: Vec<f32>,
    /// From 0 to 1.
    value: f32,
    /// In points.
    lead: Option<f32>,
    /// The chance under any komi is the weighted sum of these curves. There are none without a lead.
    curves: Vec<(f32, Odds)>,
}

impl<'a> Lesson<'a> {
    pub fn new(draw: &'a Draw, purpose: Purpose) -> Self {
        let lead = draw.targets.lead.map(|it| f32::from(it) / 2.0);
        let count = |lead| (1.0, Odds { logit: SURE_PER_POINT * lead, per_point: SURE_PER_POINT });
        Self {
            draw,
            purpose,
            random: Random::new(!draw.seed),
            is_begun: false,
            owners: draw.targets.owners.iter().map(|&it| f32::from(it) / OWNED).collect(),
            value: 0.5 + 0.5 * f32::from(draw.game.episode.result.signum()),
            lead,
            curves: Vec::from_iter(lead.map(count)),
        }
    }

    /// The loss of the network's `outputs` for the next `sample`, going back from the last.
    pub fn loss(&mut self, sample: &Sample, outputs: &[f32]) -> Loss {
        let seen = Prospects::new(outputs, sample.komi.unwrap_or(0.0));
        let Purpose::Learning { has_self_play } = self.purpose else {
            return Loss::new(sample, Some(&self.target(sample, &seen)), outputs, &seen, true);
        };
        if self.is_uneven(sample) {
            return Loss::new(sample, None, outputs, &seen, false);
        }
        if !std::mem::replace(&mut self.is_begun, true) && self.draw.targets.is_imported {
            self.guess_ending(sample, &seen, has_self_play && sample.komi.is_some());
        }
        let loss = Loss::new(sample, Some(&self.target(sample, &seen)), outputs, &seen, false);
        self.blend(sample, &seen);
        loss
    }

    /// Whether it is a record with a handicap, or with no komi. The players were then not equally
    /// strong, so what became of a position says little of its value.
    fn is_uneven(&self, sample: &Sample) -> bool {
        let has_set_up = self.draw.game.episode.has_unscored_start();
        let targets = self.draw.targets;
        targets.is_imported && sample.komi.is_some() && (has_set_up || targets.komi == 0)
    }

    /// Fills in what a record leaves open from what is `seen` in its last `sample`, or takes that `wholly`.
    fn guess_ending(&mut self, sample: &Sample, seen: &Prospects, wholly: bool) {
        if wholly || self.lead.is_none() {
            self.lead = Some(sample.sign * seen.lead * seen.unit);
            self.curves = vec![(1.0, seen.odds.signed(sample.sign))];
            self.blend_owners(if wholly { 1.0 } else { GUESSED_SHARE }, sample, seen);
        }
    }

    /// The target for the side to move in `sample`, mirrored as that is.
    fn target(&mut self, sample: &Sample, seen: &Prospects) -> Target {
        let owners = Vec::from_iter(self.owners.iter().map(|it| sample.sign * it));
        let chance = |step: usize| {
            let place = 2.0 * (step as f32 + self.random.fraction()) / KOMIS as f32 - 1.0;
            let points = KOMI_RANGE * seen.spread() * place - seen.lead * seen.unit;
            let terms =
                self.curves.iter().map(|(share, it)| share * it.signed(sample.sign).chance(points));
            (points, terms.sum())
        };
        let chances = match sample.komi.is_some() && !self.curves.is_empty() {
            true => (0..KOMIS).map(chance).collect(),
            false => vec![(0.0, sample.value.unwrap_or(0.5 + sample.sign * (self.value - 0.5)))],
        };
        Target {
            owners: self.draw.geometry.mirror(sample.symmetry, &owners),
            lead: self.lead.map(|it| sample.sign * it),
            chances,
        }
    }

    /// Moves the ending a part of the way to what is `seen` in `sample`.
    fn blend(&mut self, sample: &Sample, seen: &Prospects) {
        let odds = seen.odds.signed(sample.sign);
        self.blend_owners(NEXT_SHARE, sample, seen);
        self.value += NEXT_SHARE * (odds.chance(0.0) - self.value);
        let share = if sample.komi.is_some() { NEXT_SHARE_OF_LEAD } else { NEXT_SHARE };
        self.lead = self.lead.map(|it| it + share * (sample.sign * seen.lead * seen.unit - it));
        self.curves.iter_mut().for_each(|it| it.0 *= 1.0 - share);
        self.curves.extend(self.lead.map(|_| (share, odds)));
    }

    fn blend_owners(&mut self, share: f32, sample: &Sample, seen: &Prospects) {
        let expected = self.draw.geometry.mirror(sample.symmetry.inverse(), &seen.ownership);
        for (owner, expected) in self.owners.iter_mut().zip(expected) {
            *owner += share * (sample.sign * expected - *owner);
        }
    }
}
