//! Which games a fit draws its samples from.

use anyhow::Result;

use super::lesson::Purpose;
use super::samples::Draw;
use crate::game::Random;
use crate::train::learner::hold_out;
use crate::train::shard::{Replay, positions};

pub struct Syllabus<'a> {
    records: Vec<&'a Replay>,
    /// The games of self-play.
    own: Vec<&'a Replay>,
    held_out: Vec<&'a Replay>,
    records_share: f32,
    /// The samples so far: of records, and of self-play.
    drawn: [usize; 2],
}

impl<'a> Syllabus<'a> {
    /// `records_share` holds where there is self-play too.
    pub fn new(games: &[&'a Replay], records_share: f32) -> Result<Self> {
        let [(records, own), (held_out_records, held_out_own)] = hold_out(games)?
            .map(|games| games.into_iter().partition::<Vec<_>, _>(|it| it.episode.is_imported()));
        let records_share = match (records.len(), own.len()) {
            (0, _) => 0.0,
            (_, 0) => 1.0,
            _ => records_share,
        };
        // Records do not change from fit to fit, so they measure it best.
        let held_out = if held_out_records.is_empty() { held_out_own } else { held_out_records };
        Ok(Self { records, own, held_out, records_share, drawn: [0; 2] })
    }

    /// The samples in one pass over the games.
    pub fn epoch(&self) -> usize {
        let passes = [(&self.records, self.records_share), (&self.own, 1.0 - self.records_share)];
        let passes = passes.iter().filter(|it| it.1 > 0.0);
        let samples = passes.map(|(games, share)| (positions(games) as f32 / share) as usize);
        samples.min().expect("the shares add up to 1")
    }

    pub fn seen(&self) -> usize {
        self.drawn[0] + self.drawn[1]
    }

    pub fn purpose(&self) -> Purpose {
        Purpose::Learning { has_self_play: self.drawn[1] > 0 }
    }

    /// Draws `count` samples to learn from, or a few more.
    pub fn draw(&mut self, count: usize, random: &mut Random) -> Vec<Draw<'a>> {
        let mut of_records = 0;
        fill(count, |so_far| {
            let is_record =
                of_records as f32 <= self.records_share * so_far as f32 && self.records_share > 0.0;
            let games = if is_record { &self.records } else { &self.own };
            let draw = Draw::new(games[random.below(games.len())], random);
            self.drawn[usize::from(!is_record)] += draw.plies.len();
            of_records += usize::from(is_record) * draw.plies.len();
            draw
        })
    }

    /// The same, from the games that are held out.
    pub fn draw_held_out(&self, count: usize, random: &mut Random) -> Vec<Draw<'a>> {
        fill(count, |_| Draw::new(self.held_out[random.below(self.held_out.len())], random))
    }
}

/// Calls `draw` with the samples so far, until there are `count`.
fn fill<'a>(count: usize, mut draw: impl FnMut(usize) -> Draw<'a>) -> Vec<Draw<'a>> {
    let (mut draws, mut so_far) = (Vec::new(), 0);
    while so_far < count {
        let next = draw(so_far);
        so_far += next.plies.len();
        draws.push(next);
    }
    // With the longest first, the threads finish together.
    draws.sort_by_key(|it| std::cmp::Reverse(it.plies.len() * it.geometry.cells()));
    draws
}
