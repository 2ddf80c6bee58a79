//! The tables and trees kept from one move to the next, all within the `Hash` size.

use crate::search::any_game::AnyGame;
use std::io;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result};

use super::alphabeta::Knowledge;
use super::mcts::Forest;
use super::mcts::puct::SharedTree;
use super::solve::ProofTable;
use super::{Algorithm, Job, Limits, Request};
use crate::platform::pages::Pages;
use crate::platform::threads;

/// The bytes of new table that a second of search can fill. A probe lands anywhere, so in a larger
/// table a short search would do little but wait for the system to provide pages.
const BYTES_PER_SECOND: f64 = (64 << 20) as f64;
/// The bytes of new table that one node of search can fill.
const BYTES_PER_NODE: u64 = 64;
/// The smallest size that a table is reduced to for a short search.
const LEAST_BYTES: usize = 8 << 20;
/// The address space that tables and trees leave free for all else.
const HEADROOM: usize = 16 << 20;

/// Calls `make` with `bytes`, and then with smaller sizes until the allocation succeeds.
fn shrinking<T>(mut bytes: usize, make: impl Fn(usize) -> io::Result<T>) -> io::Result<T> {
    let _headroom = Pages::<u8>::new(HEADROOM)?;
    loop {
        match make(bytes) {
            Err(_) if bytes > 2 << 20 => bytes = bytes / 4 * 3,
            made => return made,
        }
    }
}

/// The tables or the trees of one game. Each is made when a search first asks for it.
/// In a game with keys, the solver has three quarters of the allowance and alpha-beta the rest.
pub struct Memory {
    bytes: usize,
    /// A further cap on the bytes for the tables.
    most_for_tables: usize,
    tables: Option<(Knowledge, Option<ProofTable>)>,
    /// The bytes requested for the current tables.
    table_bytes: usize,
    /// The search time spent on the current tables.
    pub time_used: Duration,
    /// Whether the tables' pages have all been touched.
    is_warm: bool,
    forest: Option<Forest>,
    shared_tree: Option<SharedTree>,
    common: Option<Common>,
}

/// One thread's handle on a proof table that several solver threads share.
struct Common {
    table: Arc<OnceLock<Option<ProofTable>>>,
    threads: usize,
    thread_id: usize,
}

impl Memory {
    /// An empty memory of `mebibytes`.
    pub fn new(mebibytes: usize) -> Self {
        Self {
            bytes: mebibytes.saturating_mul(1 << 20),
            most_for_tables: usize::MAX,
            tables: None,
            table_bytes: 0,
            time_used: Duration::ZERO,
            is_warm: false,
            forest: None,
            shared_tree: None,
            common: None,
        }
    }

    /// A memory for each of `count` threads that only solve. They share one table of `mebibytes`.
    pub fn for_solvers(mebibytes: usize, count: usize) -> Vec<Self> {
        let (bytes, table) = (Self::new(mebibytes).bytes / count, Arc::default());
        let common =
            |thread_id| Some(Common { table: Arc::clone(&table), threads: count, thread_id });
        (0..count)
            .map(|thread_id| Self { bytes, common: common(thread_id), ..Self::new(0) })
            .collect()
    }

    /// A memory of `mebibytes` for each of `count` threads, whose searches have these `limits` and
    /// begin [afresh](Self::forget). Its tables are small if the searches are, to be quickly cleared.
    pub fn for_fresh_searches(mebibytes: usize, count: usize, limits: &Limits) -> Vec<Self> {
        let by_depth = limits.depth.map(|depth| 256 << depth.min(32));
        let nodes = limits.nodes.into_iter().chain(by_depth).min().unwrap_or(u64::MAX);
        let most_for_tables =
            usize::try_from(nodes.saturating_mul(BYTES_PER_NODE)).unwrap_or(usize::MAX);
        (0..count).map(|_| Self { most_for_tables, ..Self::new(mebibytes) }).collect()
    }

    /// Forgets everything, but keeps the pages, which are slow to get again.
    pub fn forget(&mut self) {
        if let Some((knowledge, proofs)) = &mut self.tables {
            knowledge.clear();
            proofs.iter_mut().for_each(ProofTable::clear);
        }
        self.forest.iter_mut().for_each(Forest::clear);
        self.shared_tree = None;
    }

    /// Checks that the system can allocate this memory.
    pub fn check(&self) -> Result<()> {
        Pages::<u8>::new(self.bytes).map(drop).with_context(|| self.refusal())
    }

    /// Forgets everything, and gives the pages back.
    pub fn clear(&mut self) {
        (self.tables, self.is_warm, self.forest, self.shared_tree) = (None, false, None, None);
    }

    /// Gives the pages back, for a search that allocates its own. Returns the bytes that it may take.
    pub(super) fn release(&mut self) -> usize {
        self.clear();
        self.bytes
    }

    /// Touches the tables or trees that a search will use. A virtual machine can take milliseconds
    /// over each new page, and the search would have to wait for them.
    pub fn warm_up(&mut self, game: &dyn AnyGame, request: &Request) {
        let algorithm = request.algorithm(game);
        if algorithm == Algorithm::Mcts
            && request.resnet().is_none()
            && self.forest.is_none()
            && let Ok(forest) = self.forest(threads::usable(request.settings.threads))
        {
            forest.touch();
        }
        if matches!(algorithm, Algorithm::Auto | Algorithm::AlphaBeta) && !self.is_warm {
            if let Ok((Some(proofs), _)) = self.proofs(game, Duration::MAX) {
                proofs.touch();
            }
            self.tables.iter().for_each(|(knowledge, _)| knowledge.touch());
            self.is_warm = true;
        }
    }

    /// The tables for a search of about `time`. They are reallocated if they are too small for it, or if they
    /// are mostly untouched and far too large.
    pub fn tables(
        &mut self,
        game: &dyn AnyGame,
        time: Duration,
    ) -> Result<(&mut Knowledge, Option<&ProofTable>)> {
        let fillable =
            |time: Duration| ((BYTES_PER_SECOND * time.as_secs_f64()) as usize).max(LEAST_BYTES);
        let bytes =
            self.bytes.min(1 << fillable(time).ilog2()).min(self.most_for_tables.max(1 << 20));
        let is_too_cold =
            !self.is_warm && self.table_bytes / 8 > fillable(time.saturating_add(self.time_used));
        let lacks_proofs =
            self.tables.as_ref().is_none_or(|(_, proofs)| proofs.is_none() && game.has_keys());
        if lacks_proofs || is_too_cold || bytes > self.table_bytes {
            self.clear();
            let make = |bytes: usize| {
                let for_proofs = game.has_keys().then_some(bytes / 4 * 3);
                Ok((
                    Knowledge::new(bytes - for_proofs.unwrap_or(0))?,
                    for_proofs.map(ProofTable::new).transpose()?,
                ))
            };
            self.tables = Some(shrinking(bytes, make).with_context(|| self.refusal())?);
            (self.table_bytes, self.time_used) = (bytes, Duration::ZERO);
        }
        let (knowledge, proofs) = self.tables.as_mut().expect("they were just made");
        Ok((knowledge, proofs.as_ref()))
    }

    /// Alpha-beta's table and histories, sized for `job`.
    pub fn knowledge(&mut self, job: &Job) -> Result<&mut Knowledge> {
        Ok(self.tables(job.game, job.allowance().usual())?.0)
    }

    /// The solver's table, if the game has keys, and this thread's index if the table is shared.
    pub fn proofs(
        &mut self,
        game: &dyn AnyGame,
        time: Duration,
    ) -> Result<(Option<&ProofTable>, Option<usize>)> {
        if self.common.is_none() || !game.has_keys() {
            return Ok((self.tables(game, time)?.1, None));
        }
        let Common { table, threads, thread_id } = self.common.as_ref().expect("it was just seen");
        let table = table.get_or_init(|| shrinking(self.bytes * threads, ProofTable::new).ok());
        Ok((
            Some(table.as_ref().with_context(|| self.refusal())?),
            (*threads > 1).then_some(*thread_id),
        ))
    }

    pub fn forest(&mut self, trees: usize) -> Result<&mut Forest> {
        let kept = self.forest.take().filter(|forest| forest.len() == trees);
        self.clear();
        let forest =
            kept.map_or_else(|| shrinking(self.bytes, |bytes| Forest::new(bytes, trees)), Ok);
        Ok(self.forest.insert(forest.with_context(|| self.refusal())?))
    }

    pub fn shared_tree(&mut self) -> Result<&mut SharedTree> {
        let kept = self.shared_tree.take();
        self.clear();
        let tree = kept.map_or_else(|| shrinking(self.bytes, SharedTree::new), Ok);
        Ok(self.shared_tree.insert(tree.with_context(|| self.refusal())?))
    }

    fn refusal(&self) -> String {
        format!("the system will not give {} MiB", self.bytes >> 20)
    }
}
