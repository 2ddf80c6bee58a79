//! What a library user's search has found.

use crate::engine::AnyPosition;
use crate::game::{Proof, Style, Value};
use crate::search::{Answer, Bounds, Line, Report};

/// The result of a search, or its state along the way. Values are for the side to move.
///
/// ```
/// use plyad::{Limits, Position, Proof, Searcher};
/// let position = Position::from_fen("chess", "6k1/8/6K1/8/8/8/8/R7 w")?;
/// let analysis = Searcher::new().search(&position, Limits::depth(3))?;
/// assert_eq!(analysis.proof, Some(Proof::Win(1)));
/// assert!(analysis.score > 30_000 && analysis.best == Some(analysis.variations[0].moves[0]));
/// # Ok::<(), plyad::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The move to play, or `None` if the game is over.
    pub best: Option<u16>,
    /// An estimate, where 100 is about a pawn in chess, or one point of a margin. From 30,000 it is
    /// a proven win, the higher the sooner, and likewise below zero.
    pub score: i32,
    /// The position's result, if it is certain. Only [`Limits::solve`](crate::Limits::solve) makes
    /// sure that a win cannot come sooner.
    pub proof: Option<Proof>,
    /// The final margin, if it is certain.
    pub margin: Option<i32>,
    /// The best moves, the best first: as many as [`Searcher::lines`](crate::Searcher::lines) asks for.
    pub variations: Vec<Variation>,
    /// The plies looked ahead.
    pub depth: u32,
    /// The nodes searched, or the simulations run.
    pub nodes: u64,
}

/// A move, with the play that is expected to follow.
///
/// ```
/// use plyad::{Limits, Position, Searcher};
/// let analysis = Searcher::new().lines(3).search(&Position::new("connect4")?, Limits::depth(6))?;
/// assert_eq!(analysis.variations.len(), 3);
/// assert!(analysis.variations.is_sorted_by_key(|variation| -variation.score));
/// # Ok::<(), plyad::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variation {
    /// The moves, from the position that was searched.
    pub moves: Vec<u16>,
    /// The names of the moves.
    pub names: Vec<String>,
    /// The line's score, as in [`Analysis::score`].
    pub score: i32,
    /// The result after the first move, if it is certain.
    pub proof: Option<Proof>,
    /// The final margin after the first move, if it is certain.
    pub margin: Option<i32>,
}

impl Variation {
    fn new(line: &Line, position: &AnyPosition) -> Self {
        let (proof, margin) = match line.value {
            Value::Proven(proof) => (Some(proof), None),
            Value::Margin(margin) => (
                Bounds::of_margin(Bounds::exactly(margin), position.game().plies_left()).result(),
                Some(margin),
            ),
            _ => (None, None),
        };
        let names = position.name_line(&line.moves, Style::default());
        Self { moves: line.moves.clone(), names, score: line.value.score(), proof, margin }
    }
}

impl Analysis {
    pub(super) fn of_report(report: &Report, position: &AnyPosition) -> Self {
        let (lines, best) = (report.lines.iter(), &report.lines[0]);
        // A draw or a margin is proven only for that move: another move may do better.
        let proof = match best.value {
            Value::Proven(proof) if proof != Proof::Draw => Some(proof),
            _ => None,
        };
        Self {
            best: best.moves.first().copied(),
            score: best.value.score(),
            proof,
            margin: None,
            variations: lines
                .filter(|it| !it.moves.is_empty())
                .map(|it| Variation::new(it, position))
                .collect(),
            depth: report.depth,
            nodes: report.nodes,
        }
    }

    pub(super) fn of_answer(answer: &Answer, position: &AnyPosition) -> Self {
        let analysis = Self::of_report(&answer.report, position);
        Self {
            proof: analysis.proof.or(answer.bounds.result()),
            margin: answer.exact_margin(),
            ..analysis
        }
    }
}
