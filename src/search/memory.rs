//! What the searches remember from one move to the next, all within one allowance.

use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result};

use super::alphabeta::Knowledge;
use super::mcts::Forest;
use super::pages::Pages;
use super::solve::ProofTable;
use super::{Algorithm, Settings};
use crate::game::{Exact, Searchable};

/// The tables or the trees of one game. Each is made when a search first asks for it.
/// In a game with keys, the solver has three quarters of the allowance and alpha-beta the rest.
pub struct Memory {
    bytes: usize,
    tables: Option<(Knowledge, Option<ProofTable>)>,
    /// Whether the tables' pages have all been touched.
    is_warm: bool,
    forest: Option<Forest>,
    common: Option<Common>,
}

/// The table of some threads that only solve, as one of them has it.
struct Common {
    table: Arc<OnceLock<Option<ProofTable>>>,
    threads: usize,
    seat: usize,
}

impl Memory {
    /// An empty memory of `mebibytes`.
    pub fn new(mebibytes: usize) -> Self {
        Self {
            bytes: mebibytes.saturating_mul(1 << 20),
            tables: None,
            is_warm: false,
            forest: None,
            common: None,
        }
    }

    /// A memory for each of `count` threads that only solve. They share one table of `mebibytes`.
    pub fn for_solvers(mebibytes: usize, count: usize) -> Vec<Self> {
        let (bytes, table) = (Self::new(mebibytes).bytes / count, Arc::default());
        let common = |seat| Some(Common { table: Arc::clone(&table), threads: count, seat });
        (0..count).map(|seat| Self { bytes, common: common(seat), ..Self::new(0) }).collect()
    }

    /// Checks that the system will give this much.
    pub fn check(&self) -> Result<()> {
        Pages::<u8>::new(self.bytes).map(drop).with_context(|| self.refusal())
    }

    /// Forgets everything, and gives the pages back.
    pub fn clear(&mut self) {
        (self.tables, self.is_warm, self.forest) = (None, false, None);
    }

    /// Touches the tables or trees that a search will use. A virtual machine can take milliseconds
    /// over each new page, and the search would have to wait for them.
    pub fn warm_up<G: Searchable>(&mut self, game: &G, settings: Settings) {
        let algorithm = settings.algorithm.resolved::<G>();
        if algorithm == Algorithm::Mcts
            && self.forest.is_none()
            && let Ok(forest) = self.forest(settings.threads)
        {
            forest.touch();
        }
        if matches!(algorithm, Algorithm::Auto | Algorithm::AlphaBeta) && !self.is_warm {
            if let Ok((Some(proofs), _)) = self.proofs(game) {
                proofs.touch();
            }
            self.tables.iter().for_each(|(knowledge, _)| knowledge.touch());
            self.is_warm = true;
        }
    }

    pub(super) fn tables<G: Exact>(
        &mut self,
        game: &G,
    ) -> Result<(&mut Knowledge, Option<&ProofTable>)> {
        if self.tables.as_ref().is_none_or(|(_, proofs)| proofs.is_none() && game.has_keys()) {
            self.clear();
            let for_proofs = game.has_keys().then_some(self.bytes / 4 * 3);
            let knowledge = Knowledge::new(self.bytes - for_proofs.unwrap_or(0));
            let both =
                knowledge.and_then(|k| Ok((k, for_proofs.map(ProofTable::new).transpose()?)));
            self.tables = Some(both.with_context(|| self.refusal())?);
        }
        let (knowledge, proofs) = self.tables.as_mut().expect("they were just made");
        Ok((knowledge, proofs.as_ref()))
    }

    /// The solver's table, if the game has keys, and this memory's number if others share it.
    pub(super) fn proofs<G: Exact>(
        &mut self,
        game: &G,
    ) -> Result<(Option<&ProofTable>, Option<usize>)> {
        if self.common.is_none() || !game.has_keys() {
            return Ok((self.tables(game)?.1, None));
        }
        let Common { table, threads, seat } = self.common.as_ref().expect("it was just seen");
        let table = table.get_or_init(|| ProofTable::new(self.bytes * threads).ok());
        Ok((Some(table.as_ref().with_context(|| self.refusal())?), (*threads > 1).then_some(*seat)))
    }

    pub(super) fn forest(&mut self, trees: usize) -> Result<&mut Forest> {
        let kept = self.forest.take().filter(|forest| forest.len() == trees);
        self.clear();
        let forest = kept.map_or_else(|| Forest::new(self.bytes, trees), Ok);
        Ok(self.forest.insert(forest.with_context(|| self.refusal())?))
    }

    fn refusal(&self) -> String {
        format!("the system will not give {} MiB", self.bytes >> 20)
    }
}
