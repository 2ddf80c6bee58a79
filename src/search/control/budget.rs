//! Counting nodes and watching the clock.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use super::time::Allowance;
use crate::platform::Instant;

/// The target interval between two checks of the clock.
const POLL_INTERVAL: Duration = Duration::from_micros(50);
/// The most nodes between two checks of the clock, in case nodes suddenly get slower.
const LONGEST_STRIDE: u64 = 1024;
/// Even a search that is out of time runs this long, which is enough to avoid plain blunders.
const GRACE: Duration = Duration::from_micros(500);

/// The error returned when the budget runs out. The search unwinds, storing nothing on the way.
#[derive(Clone, Copy, Debug)]
pub struct Aborted;

/// Flags by which another thread stops a search or starts its clock.
#[derive(Debug, Default)]
pub struct Signals {
    stop: AtomicBool,
    cancel: AtomicBool,
    ponderhit: OnceLock<Instant>,
    /// Where there is no other thread, the search itself asks this whether to stop.
    wants_stop: Option<fn() -> bool>,
}

impl Signals {
    /// Signals that are also stopped for as long as `wants_stop` says so.
    pub fn polling(wants_stop: fn() -> bool) -> Self {
        Self { wants_stop: Some(wants_stop), ..Self::default() }
    }

    /// Asks the search to answer now.
    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    /// Stops a search that has not begun, without even the grace period.
    pub fn cancel(&self) {
        self.cancel.store(true, Relaxed);
        self.stop();
    }

    /// Whether [`stop`](Self::stop) was called.
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed) || self.wants_stop.is_some_and(|ask| ask())
    }

    /// Starts the clock of a pondering search.
    pub fn ponderhit(&self, at: Instant) {
        self.ponderhit.get_or_init(|| at);
    }

    /// Whether [`ponderhit`](Self::ponderhit) was called.
    pub fn is_hit(&self) -> bool {
        self.ponderhit.get().is_some()
    }
}

/// The time and nodes that all the threads of a search may spend.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    pub signals: &'a Signals,
    /// When the clock started. `None` while pondering.
    pub start: Option<Instant>,
    pub time: Allowance,
    pub nodes: u64,
    /// The nodes searched so far, as of each meter's last poll.
    pub spent: &'a AtomicU64,
}

impl Budget<'_> {
    /// This budget, with at most `nodes` more to search.
    pub fn at_most(self, nodes: u64) -> Self {
        Self { nodes: self.nodes.min(self.spent().saturating_add(nodes)), ..self }
    }

    /// This budget, with only the time that an ordinary move should take.
    pub fn ordinary(self) -> Self {
        Self { time: Allowance { soft: None, hard: self.time.usual() }, ..self }
    }

    pub fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    /// The fraction of the soft time limit that is used up, if there is a soft limit.
    pub fn share_used(&self) -> Option<f64> {
        Some(self.used(Instant::now())?.as_secs_f64() / self.time.soft?.as_secs_f64().max(1e-9))
    }

    /// Whether `share` of the soft time limit is used up.
    pub fn is_past(&self, share: f64) -> bool {
        self.share_used().is_some_and(|used| used >= share)
    }

    /// Whether stopping early would leave more time for other moves.
    pub fn can_save(&self) -> bool {
        self.time.soft != Some(self.time.hard)
    }

    fn used(&self, now: Instant) -> Option<Duration> {
        let start = self.start.or_else(|| self.signals.ponderhit.get().copied())?;
        Some(now.saturating_duration_since(start))
    }
}

/// One thread's node counter for a [`Budget`]. It checks the clock more often when nodes are slow.
pub struct Meter<'a> {
    budget: Budget<'a>,
    /// Set when the thread's work is no longer wanted.
    dismissed: Option<&'a AtomicBool>,
    nodes: u64,
    /// The part of `nodes` already added to the budget.
    flushed: u64,
    next_poll: u64,
    stride: u64,
    created: Instant,
    polled: Instant,
    out: bool,
}

impl<'a> Meter<'a> {
    pub fn new(budget: Budget<'a>, dismissed: Option<&'a AtomicBool>) -> Self {
        let now = Instant::now();
        let (nodes, flushed, next_poll, stride) = (0, 0, 0, 1);
        let (created, polled) = (now, now);
        Self { budget, dismissed, nodes, flushed, next_poll, stride, created, polled, out: false }
    }

    /// Counts a node. Once the budget is spent, it stays spent.
    #[inline]
    pub fn tick(&mut self) -> Result<(), Aborted> {
        if self.nodes >= self.next_poll {
            self.poll()?;
        }
        self.nodes += 1;
        Ok(())
    }

    /// Counts nodes that have been searched already.
    #[inline]
    pub fn tick_many(&mut self, count: u64) -> Result<(), Aborted> {
        self.nodes += count - 1;
        self.tick()
    }

    /// Whether the budget has room, and the thread has not been dismissed.
    pub fn is_wanted(&mut self) -> bool {
        self.poll().is_ok()
    }

    /// The nodes that this thread has counted.
    #[inline]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Tells the budget of the nodes counted since the last poll. The next node polls again, as
    /// another meter may spend in between.
    pub fn flush_nodes(&mut self) {
        self.next_poll = self.nodes;
        self.budget.spent.fetch_add(self.nodes - self.flushed, Relaxed);
        self.flushed = self.nodes;
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Aborted> {
        self.flush_nodes();
        let (budget, now) = (self.budget, Instant::now());
        let left = budget.nodes.saturating_sub(budget.spent());
        let due = budget.signals.is_stopped()
            || budget.used(now).is_some_and(|used| used >= budget.time.hard);
        self.out |= left == 0
            || budget.signals.cancel.load(Relaxed)
            || (due && now - self.created >= GRACE)
            || self.dismissed.is_some_and(|flag| flag.load(Relaxed));
        if self.out {
            return Err(Aborted);
        }
        let early = now - self.polled < POLL_INTERVAL;
        self.stride = if early { self.stride + self.stride / 4 + 1 } else { self.stride / 2 };
        self.stride = self.stride.clamp(1, LONGEST_STRIDE);
        // Halving what is left keeps several threads from passing a node limit by much.
        self.next_poll = self.nodes + self.stride.min(left.div_ceil(2));
        self.polled = now;
        Ok(())
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.flush_nodes();
    }
}
