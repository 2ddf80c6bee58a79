//! The trait that makes a type a game.

use std::hash::{Hash, Hasher};

use bytemuck::TransparentWrapper;

use super::capabilities::Defaults;
use super::random::StableHasher;
use super::{
    BoardView, Candidates, Counting, Features, Inputs, Manners, Notation, Ordering, Outcome,
    Planes, Playouts, Proof, Repetition, Shortcuts, Side, Solving, Threats,
};

/// A move, in an encoding that only its game knows. Any number but [`NO_MOVE`] will do.
pub type Move = u16;

/// Stands for "no move", so no game may use this number.
pub const NO_MOVE: Move = Move::MAX;

/// What a quick look at a position shows. See [`Rules::probe`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Probe {
    /// The result and its distance are certain.
    Decided(Proof),
    /// The side to move [is forced](Rules::is_forced), so the position cannot be evaluated.
    Forced,
    /// Nothing is pressing.
    Open,
}

/// The error of the default `read_fen`.
pub const READS_NO_FEN: &str = "this game reads no FEN";

/// A position of a game for two players, with no chance and nothing hidden.
///
/// Six methods are required. The others make the game easier to use, or the search stronger, and
/// [`check`](crate::check) tests them all. The last eleven offer [capabilities](crate::game).
///
/// - A move is any number below `u16::MAX`.
/// - `Hash` must cover all that the rest of the game depends on, except the side to move, and the
///   past that [`Repetition`] looks after.
/// - The position is cloned at each move. If it is large, write [`play_undoably`](Self::play_undoably).
/// - The two sides need not have the same moves or the same goal.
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
    /// The shortcuts that suit the game. By default, training finds them.
    const SHORTCUTS: Shortcuts = Shortcuts::LEARNED;

    /// How many [`features`](Self::features) there are, at most 65,536. With none, a network reads
    /// the [`board`](Self::board), or else the bytes that the position hashes.
    const FEATURES: usize = 0;

    /// The number of symmetries of [`mirror_feature`](Self::mirror_feature), including the identity.
    const SYMMETRIES: usize = 1;

    /// The number of symmetries of the [`board`](Self::board), for the network of MCTS: 2 if left and
    /// right can be swapped, 4 if top and bottom can too, and 8 if rows and columns can too.
    const BOARD_SYMMETRIES: usize = 1;

    /// Set this if the turn changes with every move. The search is then a little faster.
    const ALTERNATES: bool = false;

    /// Whose turn it is. A side that has an extra turn simply stays to move.
    fn side_to_move(&self) -> Side;

    /// How the game ended, or `None` while it goes on. Random moves must end it sooner or later.
    fn outcome(&self) -> Option<Outcome>;

    /// Calls `visit` with each legal move. It is asked only while the game goes on, and there must
    /// then be a move. Where the rules have a pass, it is a move, and is best named `pass`.
    fn moves(&self, visit: impl FnMut(Move));

    /// Plays a legal move.
    fn play(&mut self, mv: Move);

    /// The name of a legal move: one word, which is read in either letter case.
    fn move_name(&self, mv: Move) -> String;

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
    fn target_cell(&self, mv: Move) -> Option<usize> {
        let _ = mv;
        None
    }

    /// The index of the cell that it starts from, if it moves a piece.
    fn origin_cell(&self, mv: Move) -> Option<usize> {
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

    /// Writes the active features from the point of view of the side to move, for the network that
    /// `plyad train` makes. A feature is a number below [`FEATURES`](Self::FEATURES) that stands for a
    /// fact, such as "my third pit has five seeds". The fewer change with a move, the faster the network is.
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
    fn order(&self, mv: Move) -> i32 {
        let _ = mv;
        0
    }

    /// Whether a legal move upsets the evaluation, as a capture does. Such moves are tried first,
    /// and are played out before a position is evaluated, so a run of them must come to an end.
    fn is_noisy(&self, mv: Move) -> bool {
        let _ = mv;
        false
    }

    /// A legal move for a simulation, chosen with the help of the random number `roll`. `None`
    /// leaves it to chance.
    fn playout_move(&self, roll: u32) -> Option<Move> {
        let _ = roll;
        None
    }

    /// The most moves that the game can still last, if there is such a bound. It must fall with each move.
    /// Without it, the solver proves a draw only by the margin, or if every line ends within its reach.
    fn plies_left(&self) -> Option<u32> {
        None
    }

    /// A number that two positions share only if the side to move gets the same result from them
    /// **in the same number of moves**, and by the same margin, as from mirror images. Merging
    /// positions of unequal length gives wrong distances.
    ///
    /// The solver remembers what it has solved by its key: margins up to 127, and distances up to
    /// 120 plies. If the game gives [`plies_left`](Self::plies_left), that must be at most 120 first.
    fn key(&self) -> Option<u64> {
        None
    }

    /// A [`key`](Self::key) of more than 64 bits. Up to 112 are kept exactly, and the rest are hashed in.
    fn wide_key(&self) -> Option<u128> {
        self.key().map(Into::into)
    }

    /// Whether the side to move is in check, must capture, or must answer some other threat at
    /// once. The search never evaluates such a position, but looks at the replies.
    ///
    /// ```
    /// # include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/game/pile.rs"));
    /// impl Rules for Pile {
    /// #   six_methods!();
    ///     // The six required methods, and:
    ///     /// With two sticks left, failing to take them both loses.
    ///     fn is_forced(&self) -> bool { self.sticks == 2 }
    /// }
    ///
    /// # fn main() -> Result<(), plyad::Error> {
    /// plyad::check(&START)?;
    /// # Ok(())
    /// # }
    /// ```
    fn is_forced(&self) -> bool {
        false
    }

    /// The search's first look at every position. Override it to spot a win or a loss a few plies
    /// early, or to skip a slow [`outcome`](Self::outcome).
    ///
    /// - A decided result must be exact, and so must its distance. On the way to that end, the
    ///   probe must decide at least every second position.
    /// - It may miss the end of a game, if the position then has no [`Candidates`].
    ///
    /// ```
    /// # include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/game/pile.rs"));
    /// impl Rules for Pile {
    /// #   six_methods!();
    ///     // The six required methods, and:
    ///     fn probe(&self) -> Probe {
    ///         match self.sticks {
    ///             0 => Probe::Decided(Proof::Loss(0)),
    ///             1 | 2 => Probe::Decided(Proof::Win(1)),
    ///             _ => Probe::Open,
    ///         }
    ///     }
    /// }
    ///
    /// # fn main() -> Result<(), plyad::Error> {
    /// plyad::check(&START)?;
    /// # Ok(())
    /// # }
    /// ```
    #[inline]
    fn probe(&self) -> Probe {
        match self.outcome() {
            Some(outcome) => Probe::Decided(Proof::of(outcome, self.side_to_move())),
            None if self.is_forced() => Probe::Forced,
            None => Probe::Open,
        }
    }

    /// A copy of the position in which the side to move has passed without any other change, for
    /// [null move pruning](Shortcuts::null_move_pruning). Return `None` where having to move may be
    /// a burden (zugzwang). It is not asked where the side [is forced](Self::is_forced).
    ///
    /// ```
    /// # include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/game/pile.rs"));
    /// impl Rules for Pile {
    /// #   six_methods!();
    ///     // The six required methods, and:
    ///     const SHORTCUTS: Shortcuts = Shortcuts::NONE.null_move_pruning(200);
    ///     fn null_move(&self) -> Option<Self> {
    ///         (self.sticks % 3 != 0).then(|| Self { side: !self.side, ..*self })
    ///     }
    /// }
    ///
    /// # fn main() -> Result<(), plyad::Error> {
    /// plyad::check(&START)?;
    /// # Ok(())
    /// # }
    /// ```
    fn null_move(&self) -> Option<Self> {
        None
    }

    /// Plays a legal move, and returns a closure that takes it back. By default the closure holds a
    /// copy of the whole position. Moves are taken back in the reverse order of their play.
    ///
    /// ```
    /// # include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/game/pile.rs"));
    /// impl Rules for Pile {
    /// #   six_methods!();
    ///     // The six required methods, and:
    ///     fn play_undoably(&mut self, mv: Move) -> impl FnOnce(&mut Self) + use<> {
    ///         self.play(mv);
    ///         move |pile| (pile.sticks, pile.side) = (pile.sticks + mv, !pile.side)
    ///     }
    /// }
    ///
    /// # fn main() -> Result<(), plyad::Error> {
    /// plyad::check(&START)?;
    /// # Ok(())
    /// # }
    /// ```
    #[inline(always)]
    fn play_undoably(&mut self, mv: Move) -> impl FnOnce(&mut Self) + use<Self> {
        let before = self.clone();
        self.play(mv);
        move |position| *position = before
    }

    /// Whether `mv` is legal here. It comes from the transposition table, so it may be a move of any
    /// other position of the game. By default all the moves are generated to find out.
    #[inline(always)]
    fn is_legal(&self, mv: Move) -> bool {
        let mut found = false;
        self.moves(|legal| found |= legal == mv);
        found
    }

    /// Whether a client may still play a move. Override it if a draw can be left unclaimed, as in
    /// chess, or if [`outcome`](Self::outcome) is slow. The search never plays on from a draw.
    fn has_moves(&self) -> bool {
        self.outcome().is_none()
    }

    /// A well-mixed hash of the position and the side to move. By default it comes from `Hash`.
    /// Override it if the position keeps a Zobrist hash up to date as moves are played.
    #[inline]
    fn zobrist(&self) -> u64 {
        let mut hasher = StableHasher::new(self.side_to_move() as u64);
        self.hash(&mut hasher);
        hasher.finish()
    }

    /// Changes a rule. `name` is one of the options in the game's [`Description`](crate::game::Description),
    /// and the engine has checked `value`. Ignore a name that you do not know.
    ///
    /// The start is given every option before a game begins. [`read_fen`](Self::read_fen) must keep them.
    fn set_option(&mut self, name: &str, value: &str) {
        let _ = (name, value);
    }

    /// Other positions that the game may begin from, such as those of Chess960. `self` is the usual
    /// start. Half of self-play begins from them, so that a network knows them too.
    fn other_starts(&self) -> Vec<Self> {
        Vec::new()
    }

    /// The game's [`Repetition`]. Return `self` to offer it.
    fn repetition(&self) -> &impl Repetition<Self> {
        Defaults::wrap_ref(self)
    }

    /// The game's [`Candidates`]. Return `self` to offer it.
    fn candidates(&self) -> &impl Candidates<Self> {
        Defaults::wrap_ref(self)
    }

    /// The game's [`Ordering`]. Return `self` to offer it.
    fn ordering(&self) -> &impl Ordering<Self> {
        Defaults::wrap_ref(self)
    }

    /// The game's [`Threats`]. Return `self` to offer it.
    fn threats(&self) -> &impl Threats {
        Defaults::wrap_ref(self)
    }

    /// The game's [`Solving`]. Return `self` to offer it.
    fn solving(&self) -> &impl Solving<Self> {
        Defaults::wrap_ref(self)
    }

    /// The game's [`Playouts`]. Return `self` to offer it.
    fn playouts(&mut self) -> &mut impl Playouts<Self> {
        Defaults::wrap_mut(self)
    }

    /// The game's [`Inputs`]. Return `self` to offer it.
    fn inputs(&self) -> &impl Inputs<Self> {
        Defaults::wrap_ref(self)
    }

    /// The game's [`Planes`]. Return `self` to offer it.
    fn planes(&self) -> &impl Planes<Self> {
        Defaults::wrap_ref(self)
    }

    /// The game's [`Counting`]. Return `self` to offer it.
    fn counting(&self) -> &impl Counting<Self> {
        Defaults::wrap_ref(self)
    }

    /// The game's [`Manners`]. Return `self` to offer it.
    fn manners(&self) -> &impl Manners<Self> {
        Defaults::wrap_ref(self)
    }

    /// The game's [`Notation`]. Return `self` to offer it.
    fn notation(&self) -> &impl Notation<Self> {
        Defaults::wrap_ref(self)
    }
}
