//! Swap2, the opening rule. One player places three stones, and the other takes a side or adds two
//! more stones and leaves the choice to the first. Plyad always takes a side.

use anyhow::{Result, bail};

use super::parse::Place;
use super::stones::Stones;
use crate::game::{Move, Random};
use crate::search::Report;

/// The most columns and rows from the first stone of a proposal to the others.
const REACH: i64 = 2;

/// What the manager wants to know.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Offer {
    /// The first three stones.
    Propose,
    /// The side to take after three stones, or after five.
    FirstChoice,
    LastChoice,
}

impl Offer {
    pub fn about(stones: &Stones) -> Result<Self> {
        Ok(match stones.count() {
            0 => Self::Propose,
            3 => Self::FirstChoice,
            5 => Self::LastChoice,
            count => bail!("Swap2 asks about 0, 3 or 5 stones, not {count}"),
        })
    }
}

/// A question that a search is to answer.
pub struct Swap2 {
    pub question: Offer,
    /// The stones that Plyad has chosen before the search.
    pub proposal: Vec<Place>,
    /// Whether Yixin-Board has asked, which wants its answers as messages.
    pub is_for_yixin: bool,
}

impl Swap2 {
    /// The reply that adds a stone at `place`, or with none that takes Black.
    pub fn answer(mut self, place: Option<Place>) -> String {
        self.proposal.extend(place);
        let (stones, swaps) =
            (self.proposal.into_iter(), if place.is_none() { "YES" } else { "NO" });
        match (self.is_for_yixin, self.question) {
            (false, _) if place.is_none() => "SWAP".into(),
            (false, _) => Vec::from_iter(stones.map(|(x, y)| format!("{x},{y}"))).join(" "),
            (true, Offer::Propose) => {
                let message = |((x, y), number)| format!("MESSAGE SWAP2 MOVE{number} {x} {y}");
                Vec::from_iter(stones.zip(1..).map(message)).join("\n")
            }
            (true, Offer::FirstChoice) => format!("MESSAGE SWAP2 SWAP1 {swaps}"),
            (true, Offer::LastChoice) => format!("MESSAGE SWAP2 SWAP2 {swaps}"),
        }
    }
}

/// The first two stones of a proposal, and the places to try for the third. They are near an edge,
/// since in the open Black is far ahead wherever the stones are.
pub fn begin_proposal(board: &Stones, random: &mut Random) -> ([Place; 2], Vec<Place>) {
    let (x, y) = (random.below(board.width as usize) as i64, 1 + random.below(2) as i64);
    let around = (-REACH..=REACH).flat_map(|dy| (-REACH..=REACH).map(move |dx| (x + dx, y + dy)));
    let mut places = Vec::from_iter(around.filter(|&it| it != (x, y) && board.contains(it)));
    let white = places.swap_remove(random.below(places.len()));
    ([(x, y), white], places)
}

/// The third stone that leaves the game most even, since the opponent will take the better side.
pub fn fairest_move(report: &Report) -> Option<Move> {
    report.lines.iter().min_by_key(|line| line.value.score().abs())?.moves.first().copied()
}

/// Whether to take Black, given a search for White, who is to move.
pub fn prefers_black(report: &Report) -> bool {
    report.lines[0].value.score() < 0
}
