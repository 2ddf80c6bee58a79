//! Which games a fit draws its samples from.

use std::sync::mpsc::Receiver;

use anyhow::Result;

use super::lesson::Purpose;
use super::samples::Draw;
use crate::game::Random;
use crate::train::learner::{hold_out, is_held_out};
use crate::train::shard::{Replay, positions};

/// While games keep coming, this share of them is drawn from: the newest.
const WINDOW: f32 = 0.4;
/// While games keep coming, a position is drawn this often at most on average. Records fill the rest.
const MOST_REUSE: usize = 8;

pub struct Syllabus<'a> {
    records: Vec<&'a Replay>,
    held_out: Vec<&'a Replay>,
    /// The games of self-play from before the fit, and then those that it has been sent.
    own: Vec<&'a Replay>,
    newer: Vec<Replay>,
    arrivals: Option<&'a Receiver<Replay>>,
    records_share: f32,
    /// How many more samples of self-play may be drawn.
    allowance: usize,
    /// The samples so far: of records, and of self-play.
    drawn: [usize; 2],
}

impl<'a> Syllabus<'a> {
    /// `records_share` holds where there is self-play too. More of that may come as `arrivals`.
    pub fn new(
        games: &[&'a Replay],
        records_share: f32,
        arrivals: Option<&'a Receiver<Replay>>,
    ) -> Result<Self> {
        let [(records, own), (held_out_records, held_out_own)] = hold_out(games)?
            .map(|games| games.into_iter().partition::<Vec<_>, _>(|it| it.episode.is_imported()));
        let records_share = match (records.len(), own.len()) {
            (0, _) => 0.0,
            (_, 0) if arrivals.is_none() => 1.0,
            _ => records_share,
        };
        // Records do not change from fit to fit, so they measure it best.
        let held_out = if held_out_records.is_empty() { held_out_own } else { held_out_records };
        let allowance = arrivals.map_or(usize::MAX, |_| (WINDOW * positions(&own) as f32) as usize);
        let (newer, drawn) = (Vec::new(), [0; 2]);
        Ok(Self { records, held_out, own, newer, arrivals, records_share, allowance, drawn })
    }

    /// The samples in one pass over the games. There is no end to one while they keep coming.
    pub fn epoch(&self) -> usize {
        let passes = [(&self.records, self.records_share), (&self.own, 1.0 - self.records_share)];
        let passes = passes.iter().filter(|it| it.1 > 0.0 && self.arrivals.is_none());
        passes
            .map(|(games, share)| (positions(games) as f32 / share) as usize)
            .min()
            .unwrap_or(usize::MAX)
    }

    /// Logs how much self-play has been sent and drawn.
    pub fn log(&self) {
        if self.arrivals.is_some() {
            let (games, positions) = (self.newer.len(), positions(&self.newer));
            log::info!(
                "self-play: {games} new games, {positions} positions, {} samples",
                self.drawn[1]
            );
        }
    }

    pub fn seen(&self) -> usize {
        self.drawn[0] + self.drawn[1]
    }

    pub fn purpose(&self) -> Purpose {
        Purpose::Learning { has_self_play: self.drawn[1] > 0 }
    }

    /// Draws `count` samples to learn from, or a few more.
    pub fn draw(&mut self, count: usize, random: &mut Random) -> Vec<Draw<'_>> {
        for game in self.arrivals.iter().flat_map(|it| it.try_iter()).filter(|it| !is_held_out(it))
        {
            self.allowance += MOST_REUSE * game.episode.positions();
            self.newer.push(game);
        }
        let Self { records, own, newer, allowance, drawn, .. } = self;
        let games = own.len() + newer.len();
        let window = self.arrivals.map_or(games, |_| (WINDOW * games as f32).ceil() as usize);
        let mut of_records = 0;
        fill(count, |so_far| {
            let is_due =
                of_records as f32 <= self.records_share * so_far as f32 && self.records_share > 0.0;
            let is_record = is_due || *allowance == 0 && !records.is_empty();
            let game = match games - random.below(window).min(games) {
                _ if is_record => records[random.below(records.len())],
                number if number <= own.len() => own[number - 1],
                number => &newer[number - 1 - own.len()],
            };
            let draw = Draw::new(game, random);
            drawn[usize::from(!is_record)] += draw.plies.len();
            match is_record {
                true => of_records += draw.plies.len(),
                false => *allowance = allowance.saturating_sub(draw.plies.len()),
            }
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
