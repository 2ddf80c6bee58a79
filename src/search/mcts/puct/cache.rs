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
    /// Places without a move have 0.
    priors: [f32; FIRST_WIDTH],
}

/// Each key has one place, and takes it from whatever was there.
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
        Some(Evaluation { value, lead, priors, ownership: Vec::new() })
    }

    /// Keeps an evaluation of no more than [`FIRST_WIDTH`] moves, but for its ownership.
    pub fn insert(&self, key: u64, evaluation: &Evaluation) {
        let mut entry =
            Entry { key, value: evaluation.value, lead: evaluation.lead, ..Entry::zeroed() };
        for (index, &pair) in evaluation.priors.iter().enumerate() {
            (entry.moves[index], entry.priors[index]) = pair;
        }
        self.with_entry(key, |it| *it = entry);
    }
}
