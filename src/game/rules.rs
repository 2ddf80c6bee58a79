//! The public trait.

use std::hash::Hash;

use super::shortcuts::Shortcuts;
use super::{BoardView, Features, Outcome, Side};

/// The error of the default `read_fen`.
pub const READS_NO_FEN: &str = "this game reads no FEN";

/// A position of a game for two players, with no chance and nothing hidden.
///
/// Six methods are required. The others make the game easier to use, or the search stronger.
/// [`check`](crate::check) tests them all.
///
/// A position is cloned at each move, so keep it small. `Hash` must cover all that the rest of the
/// game depends on. A move is any number below `u16::MAX`. For full speed, mark `moves` and `play`
/// `#[inline(always)]`: the search then compiles them for the processor's newer instructions.
///
/// ```
/// use plyad::{Limits, Outcome, Rules, Searcher, Side};
///
/// /// The players take one or two from a pile, and whoever takes the last wins.
/// #[derive(Clone, Hash)]
/// struct Pile(u16, Side);
///
/// impl Rules for Pile {
///     fn side_to_move(&self) -> Side { self.1 }
///     fn outcome(&self) -> Option<Outcome> { (self.0 == 0).then_some(Outcome::Win(!self.1)) }
///     fn moves(&self, visit: impl FnMut(u16)) { (1..=self.0.min(2)).for_each(visit) }
///     fn play(&mut self, mv: u16) { *self = Pile(self.0 - mv, !self.1) }
///     fn move_name(&self, mv: u16) -> String { mv.to_string() }
///     fn fen(&self) -> String { format!("{} {:?}", self.0, self.1) }
/// }
///
/// let start = Pile(11, Side::First);
/// plyad::check(&start)?;
/// assert_eq!(Searcher::new().search(&start, Limits::solve())?.best, Some(2));
/// # Ok::<(), plyad::Error>(())
/// ```
pub trait Rules: Clone + Hash + Send + Sync + 'static {
    /// The shortcuts that suit the game. With none, every move is searched to the full depth, in
    /// the order that the transposition table, killers and histories give.
    const SHORTCUTS: Shortcuts = Shortcuts::NONE;

    /// How many [`features`](Self::features) there are, at most 65,536. With none, a network sees
    /// the [`board`](Self::board).
    const FEATURES: usize = 0;

    /// The ways to [mirror](Self::mirror_feature) a position that leave its value alone, counting
    /// the one that changes nothing.
    const SYMMETRIES: usize = 1;

    /// The same for the [`board`](Self::board), as the network of MCTS sees it: 2 if left and right
    /// can be swapped, 4 if top and bottom can too, and 8 if rows and columns can too.
    const BOARD_SYMMETRIES: usize = 1;

    /// Whose turn it is. A side that has an extra turn simply stays to move.
    fn side_to_move(&self) -> Side;

    /// How the game ended, or `None` while it goes on. Random moves must end it sooner or later.
    fn outcome(&self) -> Option<Outcome>;

    /// Calls `visit` with each legal move. It is asked only while the game goes on, and there must
    /// then be a move. Where the rules have a pass, it is a move, and is best named `pass`.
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
        Err(READS_NO_FEN.into())
    }

    /// The board, in a game that is played on a rectangle of cells. Front ends draw it in colour.
    fn board(&self) -> Option<BoardView> {
        None
    }

    /// The index in [`board`](Self::board) of the cell that a legal move ends on.
    fn target_cell(&self, mv: u16) -> Option<usize> {
        let _ = mv;
        None
    }

    /// The index of the cell that it starts from, if it moves a piece.
    fn origin_cell(&self, mv: u16) -> Option<usize> {
        let _ = mv;
        None
    }

    /// A picture of the position, with a string for each line. It is the board, if there is one.
    fn diagram(&self) -> Vec<String> {
        self.board().map_or_else(|| vec![self.fen()], |board| board.diagram())
    }

    /// In a game that ends with a score: the lead of the side to move, if it ended now. Give it in
    /// every position. The game is then played and solved for the best final margin, whose sign
    /// must agree with [`outcome`](Self::outcome). It is cut off at 10,000.
    fn margin(&self) -> Option<i32> {
        None
    }

    /// False if the side to move surely cannot finish with a margin of `margin` or more. The solver
    /// then looks no further.
    fn can_reach(&self, margin: i32) -> bool {
        let _ = margin;
        true
    }

    /// A guess at the value for the side to move, for searches that stop short of the end.
    /// 100 is a fair lead, or one point of the final margin, and it is cut off at 10,000.
    fn evaluate(&self) -> i32 {
        self.margin().map_or(0, |margin| margin.saturating_mul(100))
    }

    /// Adds the facts that hold here, as the side to move sees them, for the network that
    /// `plyad train` makes. Each is a number below [`FEATURES`](Self::FEATURES), such as "my third
    /// pit has five seeds". The fewer change with a move, the faster it is.
    fn features(&self, features: &mut Features) {
        let _ = features;
    }

    /// What `feature` becomes under a symmetry from 1 up to [`SYMMETRIES`](Self::SYMMETRIES).
    /// Training then learns from each mirror image too.
    fn mirror_feature(&self, symmetry: usize, feature: usize) -> usize {
        let _ = symmetry;
        feature
    }

    /// How far on the game is, from 0 to 7. A network weighs what it sees anew for each stage.
    fn stage(&self) -> usize {
        0
    }

    /// The margin at the end of the game under best play, if that is plain without a search.
    fn final_margin(&self) -> Option<i32> {
        None
    }

    /// How much choice the side to move has, at 100 for a move. The solver tries first the moves that
    /// leave the other side the least.
    #[inline(always)]
    fn mobility(&self) -> i32 {
        let mut mobility = 0;
        self.moves(|_| mobility += 100);
        mobility
    }

    /// How promising a legal move looks. Higher ones are tried first, and 100 is a clear preference.
    fn order(&self, mv: u16) -> i32 {
        let _ = mv;
        0
    }

    /// Whether a legal move upsets the evaluation, as a capture does. Such moves are tried first,
    /// and are played out before a position is evaluated, so a run of them must come to an end.
    fn is_noisy(&self, mv: u16) -> bool {
        let _ = mv;
        false
    }

    /// A legal move for a simulation, chosen with the help of the random number `roll`. `None`
    /// leaves it to chance.
    fn playout_move(&self, roll: u32) -> Option<u16> {
        let _ = roll;
        None
    }

    /// The most moves that the game can still last, if there is such a bound. The solver needs one
    /// to prove a draw, except by the margin. It must fall with each move.
    fn plies_left(&self) -> Option<u32> {
        None
    }

    /// A number that two positions share only if the side to move gets the same result from them
    /// **in the same number of moves**, and by the same margin, as from mirror images. Merging
    /// positions of unequal length gives wrong distances.
    ///
    /// The solver remembers what it has solved by its key: margins up to 127, and distances once
    /// [`plies_left`](Self::plies_left) is at most 120.
    fn key(&self) -> Option<u64> {
        None
    }

    /// The same, for a game that needs more bits. Up to 112 are kept exactly, and the rest are hashed in.
    fn wide_key(&self) -> Option<u128> {
        self.key().map(Into::into)
    }
}
