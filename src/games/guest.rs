//! A library user's game. [`Rules`] is the public trait, and stays small so that the inner ones can change.

use std::hash::{Hash, Hasher};

use anyhow::{Context, Result, anyhow};

use crate::game::score::MAX_ESTIMATE;
use crate::game::{Exact, Game, Heuristics, Move, Notation, Outcome, Playout, Score, Side};
use crate::game::{Style, scramble};
use crate::panics::in_rules;

/// A position of a game for two players who take turns, with no chance and nothing hidden.
///
/// It is cloned at each move, so keep it small. `Hash` must cover all that the rest of the game
/// depends on. A move is any number below `u16::MAX`, and a pass is a move.
pub trait Rules: Clone + Hash + Send + Sync + 'static {
    /// Whose turn it is. It must change with each move, so after an extra turn the other side passes.
    fn side_to_move(&self) -> Side;

    /// How the game ended, or `None` while it goes on. Random moves must end it sooner or later.
    fn outcome(&self) -> Option<Outcome>;

    /// Calls `visit` with each legal move. It is asked only while the game goes on, and there must
    /// then be a move.
    fn moves(&self, visit: impl FnMut(u16));

    /// Plays a legal move.
    fn play(&mut self, mv: u16);

    /// The name of a legal move: one word, which is read in either letter case.
    fn move_name(&self, mv: u16) -> String;

    /// The position on one line, without the word `moves` or a `#`.
    fn fen(&self) -> String;

    /// The position that [`fen`](Self::fen) wrote as `text`, or a message that says what is wrong.
    /// `self` is the game's start, for whatever a FEN leaves out. Without this, users can give
    /// positions only as moves from the start.
    fn read_fen(&self, text: &str) -> Result<Self, String> {
        let _ = text;
        Err("this game reads no FEN".into())
    }

    /// A picture of the position, with a string for each line.
    fn diagram(&self) -> Vec<String> {
        vec![self.fen()]
    }

    /// A guess at the value for the side to move, for searches that stop short of the end.
    /// 100 is a fair lead, and it is cut off at 10,000.
    fn evaluate(&self) -> i32 {
        0
    }

    /// The most moves that the game can still last, if there is such a bound. The solver needs one
    /// to prove a draw. It must fall with each move.
    fn plies_left(&self) -> Option<u32> {
        None
    }

    /// A number that two positions share only if the side to move gets the same result from them
    /// **in the same number of moves**, as from mirror images. Merging positions of unequal length
    /// gives wrong distances. Once [`plies_left`](Self::plies_left) is at most 120, the solver
    /// remembers what it has solved by its key.
    fn key(&self) -> Option<u64> {
        None
    }
}

/// A [`Rules`] as the searches see it.
#[derive(Clone)]
pub struct Guest<R>(pub R);

/// The standard hasher may change between releases of Rust, and searches are to repeat.
struct Scrambler(u64);

impl Hasher for Scrambler {
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let word = chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
            self.0 = scramble(self.0 ^ word);
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

impl<R: Rules> Game for Guest<R> {
    type Undo = R;

    fn side_to_move(&self) -> Side {
        in_rules(|| self.0.side_to_move())
    }

    fn legal_moves(&self, mut visit: impl FnMut(Move)) {
        in_rules(|| {
            self.0.moves(|mv| {
                assert_ne!(mv, u16::MAX, "a move must be below u16::MAX");
                visit(Move(mv));
            })
        });
    }

    fn make(&mut self, mv: Move) -> R {
        let before = self.0.clone();
        self.advance(mv);
        before
    }

    fn advance(&mut self, mv: Move) {
        let (side, left) = (self.side_to_move(), self.plies_left());
        in_rules(|| self.0.play(mv.0));
        in_rules(|| {
            assert!(self.side_to_move() != side, "the side to move must change with each move")
        });
        debug_assert!(left.is_none() || self.plies_left() < left, "`plies_left` must fall");
    }

    fn unmake(&mut self, _: Move, before: R) {
        self.0 = before;
    }

    fn outcome(&self) -> Option<Outcome> {
        in_rules(|| self.0.outcome())
    }

    fn hash(&self) -> u64 {
        let mut hasher = Scrambler(self.side_to_move() as u64);
        in_rules(|| self.0.hash(&mut hasher));
        hasher.finish()
    }

    fn plies_left(&self) -> Option<u32> {
        in_rules(|| self.0.plies_left())
    }
}

impl<R: Rules> Heuristics for Guest<R> {
    fn evaluate(&self) -> Score {
        in_rules(|| self.0.evaluate()).clamp(-MAX_ESTIMATE / 3, MAX_ESTIMATE / 3)
    }
}

impl<R: Rules> Exact for Guest<R> {
    const KEY_BITS: u32 = u64::BITS;

    fn key(&self) -> Option<u128> {
        self.plies_left()
            .filter(|&plies| plies <= 120)
            .and(in_rules(|| self.0.key()))
            .map(Into::into)
    }

    fn has_keys(&self) -> bool {
        self.plies_left().and(in_rules(|| self.0.key())).is_some()
    }
}

impl<R: Rules> Playout for Guest<R> {}

impl<R: Rules> Notation for Guest<R> {
    fn read_fen(&self, fen: &str, _: Style, _: &mut Vec<String>) -> Result<Self> {
        in_rules(|| self.0.read_fen(fen)).map(Self).map_err(|message| anyhow!(message))
    }

    fn fen(&self, _: Style) -> String {
        in_rules(|| self.0.fen())
    }

    fn read_move(&self, text: &str) -> Result<Move> {
        let mut moves = Vec::new();
        self.list_moves(&mut moves);
        let is_named = |mv: &Move| in_rules(|| self.0.move_name(mv.0)).eq_ignore_ascii_case(text);
        moves.into_iter().find(is_named).context("there is no such move")
    }

    fn move_name(&self, mv: Move, _: Style) -> String {
        in_rules(|| self.0.move_name(mv.0))
    }

    fn diagram(&self) -> Vec<String> {
        in_rules(|| self.0.diagram())
    }
}
