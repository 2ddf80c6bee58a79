//! The network's latest answers, for transpositions and for the searches of later moves.

use std::sync::Mutex;

use bytemuck::Zeroable;

use super::evaluation::{Evaluation, FIRST_WIDTH};
use crate::game::Move;
use crate::platform::lock::lock;
use crate::platform::pages::Pages;

#[derive(Clone, Copy, Zeroable)]
struct Entry {
    key: u64,
    value: f32,
    lead: f32,
    moves: [Move; FIRST_WIDTH],
    /// Unused slots have a prior of 0.
    priors: [f32; FIRST_WIDTH],
}

/// A direct-mapped cache: each key has one slot, and overwrites it.
pub struct Cache(Mutex<Pages<Entry>>);

impl Cache {
    pub fn new(bytes: usize) -> std::io::Result<Self> {
        Ok(Self(Mutex::new(Pages::new(bytes.max(size_of::<Entry>()))?)))
    }

    fn with_entry<T>(&self, key: u64, work: impl FnOnce(&mut Entry) -> T) -> T {
        let entries = &mut **lock(&self.0);
        work(&mut entries[(key % entries.len() as u64) as usize])
    }

    pub fn get(&self, key: u64) -> Option<Evaluation> {
        let Entry { value, lead, moves, priors, .. } =
            self.with_entry(key, |it| (it.key == key).then_some(*it))?;
        let priors = moves.into_iter().zip(priors).filter(|it| it.1 > 0.0).collect();
        Some(Evaluation { value, lead, priors, ..Evaluation::default() })
    }

    /// Stores an evaluation of at most [`FIRST_WIDTH`] moves, without its ownership.
    pub fn insert(&self, key: u64, evaluation: &Evaluation) {
        let mut entry =
            Entry { key, value: evaluation.value, lead: evaluation.lead, ..Entry::zeroed() };
        for (index, &pair) in evaluation.priors.iter().enumerate() {
            (entry.moves[index], entry.priors[index]) = pair;
        }
        self.with_entry(key, |it| *it = entry);
    }
}
