//! How threads that share a table keep out of each other's way, after Weill's ABDADA.
//!
//! All threads run the same search. Each marks the nodes that it is in, and the others search those last.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::null_window::Test;
use super::table::{Place, ProofTable};
use crate::game::{Rules, Score};
use crate::search::control::budget::Aborted;
use crate::search::params::LARGE_PROOF;

/// One thread's ABDADA state.
pub struct Abdada<'a> {
    table: &'a ProofTable,
    /// The marked nodes on the current path.
    path: Vec<(Place, Test)>,
    large_proofs_seen: u64,
    /// The index of a node on the path that another thread has settled, and its bound.
    overtaken: Option<(usize, Score)>,
}

impl<'a> Abdada<'a> {
    pub fn new(table: &'a ProofTable) -> Self {
        Self { table, path: Vec::new(), large_proofs_seen: 0, overtaken: None }
    }

    #[inline]
    fn mark(&self, place: Place) -> &AtomicU64 {
        &self.table.busy[place.fingerprint() as usize % self.table.busy.len()]
    }

    /// Whether some thread is searching this node.
    #[inline]
    pub fn is_taken(&self, place: Place) -> bool {
        self.mark(place).load(Relaxed) == place.fingerprint()
    }

    /// Marks a node as busy. Aborts if another thread has settled an ancestor, to unwind to it.
    #[inline]
    pub fn enter<G: Rules>(&mut self, place: Place, test: Test) -> Result<(), Aborted> {
        let large_proofs = self.table.large_proofs.load(Relaxed);
        if std::mem::replace(&mut self.large_proofs_seen, large_proofs) != large_proofs {
            let settled =
                |(index, &(place, test))| Some((index, self.table.get::<G>(place, test)?));
            self.overtaken = self.path.iter().enumerate().find_map(settled);
            if self.overtaken.is_some() {
                return Err(Aborted);
            }
        }
        self.mark(place).store(place.fingerprint(), Relaxed);
        self.path.push((place, test));
        Ok(())
    }

    /// Unmarks the last node entered. Returns its `score`, or the other thread's bound if it was overtaken.
    #[inline]
    pub fn leave(&mut self, score: Result<Score, Aborted>, work: u64) -> Result<Score, Aborted> {
        let (place, _) = self.path.pop().expect("it was entered");
        self.mark(place).store(0, Relaxed);
        if score.is_ok() && work >= LARGE_PROOF {
            self.table.large_proofs.fetch_add(1, Relaxed);
        }
        let overtaken = self.overtaken.take_if(|(index, _)| *index == self.path.len());
        score.or(overtaken.map(|(_, score)| score).ok_or(Aborted))
    }
}
