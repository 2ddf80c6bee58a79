//! How threads that share a table keep out of each other's way, after Weill's ABDADA.
//!
//! All run the same search. Each marks the nodes that it is in, and the others leave those till last.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::prover::Test;
use super::table::{Place, ProofTable};
use crate::game::{Exact, Score};

const MARKS: usize = 1 << 12;
/// A result that took this many nodes may be one that another thread is still after.
const NEWSWORTHY: u64 = 500;

/// What the threads tell each other besides results. It is advice only: no proof rests on it.
pub struct Noticeboard {
    marks: Vec<AtomicU64>,
    /// Counts the newsworthy results.
    news: Box<AtomicU64>,
}

impl Noticeboard {
    pub fn new() -> Self {
        Self { marks: (0..MARKS).map(|_| AtomicU64::new(0)).collect(), news: Box::default() }
    }
}

/// One thread's part.
pub struct Teammate<'a> {
    table: &'a ProofTable,
    /// The marked nodes on the current path.
    path: Vec<(Place, Test)>,
    news_seen: u64,
    /// The index of a node on the path that another thread has settled, and its bound.
    overtaken: Option<(usize, Score)>,
}

impl<'a> Teammate<'a> {
    pub fn new(table: &'a ProofTable) -> Self {
        Self { table, path: Vec::new(), news_seen: 0, overtaken: None }
    }

    #[inline(always)]
    fn mark(&self, place: Place) -> &AtomicU64 {
        &self.table.noticeboard.marks[place.fingerprint() as usize % MARKS]
    }

    /// Whether some thread is searching this node.
    #[inline(always)]
    pub fn is_taken(&self, place: Place) -> bool {
        self.mark(place).load(Relaxed) == place.fingerprint()
    }

    /// Marks a node. `None` means that a node above it is settled, so the search must unwind.
    #[inline(always)]
    pub fn enter<G: Exact>(&mut self, place: Place, test: Test) -> Option<()> {
        let news = self.table.noticeboard.news.load(Relaxed);
        if std::mem::replace(&mut self.news_seen, news) != news {
            let settled =
                |(index, &(place, test))| Some((index, self.table.get::<G>(place, test)?));
            self.overtaken = self.path.iter().enumerate().find_map(settled);
            if self.overtaken.is_some() {
                return None;
            }
        }
        self.mark(place).store(place.fingerprint(), Relaxed);
        self.path.push((place, test));
        Some(())
    }

    /// Ends the last node entered. Returns its `score`, or the one that the unwinding was for.
    #[inline(always)]
    pub fn leave(&mut self, score: Option<Score>, work: u64) -> Option<Score> {
        let (place, _) = self.path.pop().expect("it was entered");
        self.mark(place).store(0, Relaxed);
        if score.is_some() && work >= NEWSWORTHY {
            self.table.noticeboard.news.fetch_add(1, Relaxed);
        }
        let overtaken = self.overtaken.take_if(|(index, _)| *index == self.path.len());
        score.or(overtaken.map(|(_, score)| score))
    }
}
