//! What the searches remember from one move to the next, all within one allowance.

use anyhow::{Context, Result};

use super::alphabeta::Knowledge;
use super::mcts::Forest;
use super::pages::Pages;
use super::solve::ProofTable;

/// The tables and trees. Each is made when a search first asks for it, and pushes the others out
/// if together they would pass the allowance.
pub struct Memory {
    bytes: usize,
    /// Whether alpha-beta and the solver have half each.
    shared: bool,
    knowledge: Option<Knowledge>,
    proofs: Option<ProofTable>,
    forest: Option<Forest>,
}

impl Memory {
    /// An empty memory of `mebibytes`.
    pub fn new(mebibytes: usize) -> Self {
        let bytes = mebibytes.saturating_mul(1 << 20);
        Self { bytes, shared: false, knowledge: None, proofs: None, forest: None }
    }

    /// Checks that the system will give this much.
    pub fn check(&self) -> Result<()> {
        Pages::<u8>::new(self.bytes).map(drop).with_context(|| self.refusal())
    }

    /// Forgets everything, and gives the pages back.
    pub fn clear(&mut self) {
        (self.knowledge, self.proofs, self.forest) = (None, None, None);
    }

    /// Says whether alpha-beta and the solver are about to be used side by side.
    pub(super) fn share(&mut self, shared: bool) {
        if self.shared != shared {
            self.clear();
            self.shared = shared;
        }
    }

    pub(super) fn knowledge(&mut self) -> Result<&mut Knowledge> {
        let kept = self.knowledge.take();
        let knowledge = kept.map_or_else(|| self.make(Knowledge::new), Ok)?;
        Ok(self.knowledge.insert(knowledge))
    }

    pub(super) fn proofs(&mut self) -> Result<&mut ProofTable> {
        let kept = self.proofs.take();
        let proofs = kept.map_or_else(|| self.make(ProofTable::new), Ok)?;
        Ok(self.proofs.insert(proofs))
    }

    pub(super) fn forest(&mut self, trees: usize) -> Result<&mut Forest> {
        self.share(false);
        let kept = self.forest.take().filter(|forest| forest.len() == trees);
        let forest = kept.map_or_else(|| self.make(|bytes| Forest::new(bytes, trees)), Ok)?;
        Ok(self.forest.insert(forest))
    }

    fn make<T>(&mut self, new: impl FnOnce(usize) -> std::io::Result<T>) -> Result<T> {
        if !self.shared {
            self.clear();
        }
        new(self.bytes >> usize::from(self.shared)).with_context(|| self.refusal())
    }

    fn refusal(&self) -> String {
        format!("the system will not give {} MiB", self.bytes >> 20)
    }
}
