//! What a search did, as a tree that is small enough to draw.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::game::{Move, NO_MOVE, Score};
use crate::search::Bounds;

/// A node with up to this many branches shows them all. One with more shows fewer, and their number.
const ALL_BRANCHES: usize = 9;
/// A node with more shows its best searched branches, and a few pruned ones, up to these numbers.
const BEST_BRANCHES: usize = 6;
const PRUNED_BRANCHES: usize = 2;

/// What a search found for a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    /// A score for the side to move, and for alpha-beta the window that it was sought in.
    Value(Score, Option<(Score, Score)>),
    /// The position was never searched: pruned by a sibling's beta cutoff, or else skipped by a shortcut.
    Untried { is_pruned: bool },
    /// The results of the simulations through the position, and its bounds, for the side that moved there.
    Games { visits: u64, half_points: u64, bounds: Bounds },
}

/// A position, and what was searched below it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sketch {
    /// The move that leads here.
    pub mv: Move,
    pub finding: Finding,
    /// The children in search order, or best first after simulations.
    pub branches: Vec<Sketch>,
    /// The number of branches that are left out.
    pub omitted: usize,
}

impl Sketch {
    /// A sketch with no branch omitted.
    pub fn new(mv: Move, finding: Finding, branches: Vec<Self>) -> Self {
        Self { mv, finding, branches, omitted: 0 }
    }

    /// The root of a search by simulations.
    pub fn of_games(visits: u64, branches: Vec<Self>) -> Self {
        let finding = Finding::Games { visits, half_points: 0, bounds: Bounds::UNKNOWN };
        Self::new(NO_MOVE, finding, branches)
    }

    /// The number of nodes.
    pub fn size(&self) -> usize {
        1 + self.branches.iter().map(Self::size).sum::<usize>()
    }

    /// Whether anything is left out.
    pub fn is_trimmed(&self) -> bool {
        self.omitted > 0 || self.branches.iter().any(Self::is_trimmed)
    }

    /// The indices of the branches, the most telling first. `chosen` is the move that was preferred.
    fn ranking(&self, chosen: Option<Move>) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.branches.len()).collect();
        order.sort_by_key(|&index| {
            let merit = match self.branches[index].finding {
                Finding::Value(score, _) => -i64::from(score),
                // Simulation branches are already sorted.
                Finding::Games { .. } => 0,
                Finding::Untried { .. } => i64::MIN,
            };
            Reverse((Some(self.branches[index].mv) == chosen, merit))
        });
        order
    }

    /// Cuts the tree down to about `most` nodes: those nearest to the root and to the chosen `line`.
    pub fn trimmed(self, most: usize, line: &[Move]) -> Self {
        if self.size() <= most {
            return self;
        }
        let bare = |whole: &Self| Self {
            omitted: whole.omitted + whole.branches.len(),
            ..Self::new(whole.mv, whole.finding, Vec::new())
        };
        let (mut kept, mut size) = (bare(&self), 1);
        // A node's remoteness, the indices that lead to it in `kept`, and those in `self`.
        let mut waiting = BinaryHeap::from([Reverse((0, Vec::new(), Vec::new()))]);
        while let Some(Reverse((remoteness, path, whole_path))) = waiting.pop() {
            let (mut whole, mut rest) = (&self, line);
            for &index in &whole_path {
                whole = &whole.branches[index];
                rest = rest.strip_prefix(&[whole.mv]).unwrap_or_default();
            }
            let order = whole.shown(rest.first().copied());
            if size + order.len() > most && !path.is_empty() {
                continue;
            }
            size += order.len();
            let mut indices = order.clone();
            indices.sort_unstable();
            let node =
                path.iter().fold(&mut kept, |node, &index: &usize| &mut node.branches[index]);
            node.omitted -= indices.len();
            node.branches = indices.iter().map(|&index| bare(&whole.branches[index])).collect();
            for (rank, index) in order.into_iter().enumerate() {
                let place = indices.partition_point(|&other| other < index);
                let paths = ([&path[..], &[place]].concat(), [&whole_path[..], &[index]].concat());
                waiting.push(Reverse((remoteness + 2 + rank, paths.0, paths.1)));
            }
        }
        kept
    }

    /// The indices of the branches that there is room to show, in ranking order.
    fn shown(&self, chosen: Option<Move>) -> Vec<usize> {
        let order = self.ranking(chosen);
        if order.len() <= ALL_BRANCHES {
            return order;
        }
        let (pruned, searched): (Vec<_>, Vec<_>) = order
            .into_iter()
            .partition(|&index| matches!(self.branches[index].finding, Finding::Untried { .. }));
        let pruned = pruned.into_iter().take(PRUNED_BRANCHES);
        searched.into_iter().take(BEST_BRANCHES).chain(pruned).collect()
    }
}
