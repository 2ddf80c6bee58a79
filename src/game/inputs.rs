//! What a network sees of a position.

use super::planes::{board_ownership, board_planes};
use super::{BoardView, Features, Geometry, Move, Notation, Planes, Regions, Score, Side};

/// The stages that a game can be divided into. Each has its own output weights.
pub const STAGES: usize = 8;
/// The most features of a game.
pub const MOST_FEATURES: usize = 1 << 16;
/// What can be on a cell, for each side: a stone, or a letter.
const SYMBOLS: usize = 27;

/// The shape of a game's features.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// Tells it from others. A network is only for the features that it names.
    pub name: String,
    /// Whether the name is one game's own, so that a network serves all its rules and sizes that have it.
    pub is_own: bool,
    /// How many there are.
    pub features: usize,
    /// Whether a feature can hold several times, up to 255. Their number is then a multiple of 64.
    pub counts: bool,
    /// 1 if a position is seen by the side to move, and 2 if by the other side too.
    pub perspectives: usize,
    /// The ways to mirror a position, counting the one that leaves it alone.
    pub symmetries: usize,
    /// The hidden units for each perspective that suit the game.
    pub hidden: usize,
}

impl Layout {
    /// One perspective, with no counts and no symmetry.
    pub fn new(name: String, features: usize) -> Self {
        Self {
            name,
            is_own: false,
            features,
            counts: false,
            perspectives: 1,
            symmetries: 1,
            hidden: 64,
        }
    }

    /// That of a game that has only its picture: whose turn it is, and what is on each cell.
    pub fn of_board(board: &BoardView) -> Self {
        Self::new(
            format!("board-{}x{}", board.columns.len(), board.height()),
            1 + 2 * SYMBOLS * board.cells.len(),
        )
    }
}

/// Writes the features of [`Layout::of_board`].
#[inline(never)]
pub fn board_features(game: &impl Notation, side: Side, features: &mut Features) {
    features.insert_bits(0, side as u64);
    let cells = game.picture().map_or(Vec::new(), |board| board.cells);
    for (cell, &symbol) in cells.iter().enumerate().filter(|it| *it.1 != BoardView::EMPTY) {
        let kind = if matches!(symbol, 'x' | 'o') {
            0
        } else {
            1 + symbol.to_ascii_lowercase() as usize % (SYMBOLS - 1)
        };
        let is_own = BoardView::is_firsts(symbol) == (side == Side::First);
        features.insert(1 + (2 * kind + usize::from(is_own)) * cells.len() + cell);
    }
}

/// A network's inputs. The defaults read the picture of the board.
pub trait Inputs: Notation {
    /// How many starting positions there are beside the usual one. Half of self-play begins from them.
    const OTHER_STARTS: u16 = 0;
    /// See [`Geometry::symmetries`].
    const BOARD_SYMMETRIES: usize = 1;
    /// Whether the features take so long to find that scores are worth remembering, by the hash.
    const CACHES_SCORES: bool = false;

    /// Another starting position, by a number below [`OTHER_STARTS`](Self::OTHER_STARTS).
    fn other_start(&self, _number: u16) -> Self {
        self.clone()
    }

    /// The same for every position of the game. `None` if it can have no network.
    fn layout(&self) -> Option<Layout> {
        self.picture().as_ref().map(Layout::of_board)
    }

    /// Adds the features that hold as `side` sees the position. There are none so far.
    fn features(&self, side: Side, features: &mut Features) {
        board_features(self, side, features);
    }

    /// The same for both sides, in a game that has two perspectives and can share their work.
    #[inline(always)]
    fn both_features(&self, [first, second]: [&mut Features; 2]) {
        self.features(Side::First, first);
        self.features(Side::Second, second);
    }

    /// What `feature` becomes under a symmetry.
    fn mirror_feature(&self, _symmetry: usize, feature: usize) -> usize {
        feature
    }

    /// How far on the game is, below [`STAGES`].
    #[inline(always)]
    fn stage(&self) -> usize {
        0
    }

    /// The network's score, with what the features cannot show.
    #[inline(always)]
    fn adjust(&self, score: Score) -> Score {
        score
    }

    /// The board that a convolutional network sees, if there is one.
    fn geometry(&self) -> Option<Geometry> {
        let board = self.picture()?;
        Some(Geometry::of_board(board.columns.len(), board.height(), Self::BOARD_SYMMETRIES))
    }

    /// What it sees on each cell, for the side to move.
    fn planes(&self) -> Vec<Planes> {
        board_planes(self)
    }

    /// Those of each cell, if its geometry has any. What a cell learns is passed to all its region.
    fn regions(&self) -> Vec<Regions> {
        Vec::new()
    }

    /// Whose each cell is in the end, from 1 for the first player to -1 for the second. Where the
    /// game is not over, that is a guess.
    fn ownership(&self) -> Vec<f32> {
        self.picture().as_ref().map_or(Vec::new(), board_ownership)
    }

    /// Whether `mv`, which may be any number at all, can be played in a saved game.
    fn can_replay(&self, mv: Move) -> bool {
        let mut found = false;
        if self.has_moves() {
            self.legal_moves(|legal| found |= legal == mv);
        }
        found
    }
}
