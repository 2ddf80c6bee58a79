//! The terms of the evaluation. Each is a small table of weights, and all lie end to end.

use crate::traits::Term;

macro_rules! terms {
    ($($(#[$doc:meta])* $name:ident: $rows:literal x $columns:literal $($smooth:ident)?,)*) => {
        terms!(@place 0; $($(#[$doc])* $name $rows $columns [$($smooth)?])*);
        /// Every term, in order.
        #[cfg(feature = "tune")]
        pub const ALL: &[Term] = &[$($name),*];
    };
    (@place $start:expr; $(#[$doc:meta])* $name:ident $rows:literal $columns:literal [$($smooth:ident)?] $($rest:tt)*) => {
        $(#[$doc])*
        pub const $name: Term =
            Term::new(stringify!($name), $start, [$rows, $columns])$(.$smooth())?;
        terms!(@place $name.end(); $($rest)*);
    };
    (@place $start:expr;) => {
        /// The number of weights.
        pub const COUNT: usize = $start;
    };
}

// Pieces run from pawn to king, and ranks from the owner's side.
terms! {
    /// Having the move.
    TEMPO: 1 x 1,
    MATERIAL: 1 x 5,
    /// By rank and file, mirrored so that the owner's king is on the right.
    PAWN_SQUARES: 8 x 8 smooth_both_ways,
    KNIGHT_SQUARES: 8 x 8 smooth_both_ways,
    BISHOP_SQUARES: 8 x 8 smooth_both_ways,
    ROOK_SQUARES: 8 x 8 smooth_both_ways,
    QUEEN_SQUARES: 8 x 8 smooth_both_ways,
    KING_SQUARES: 8 x 4 smooth_both_ways,
    /// By the number of safe squares.
    KNIGHT_MOBILITY: 1 x 9 smooth,
    BISHOP_MOBILITY: 1 x 14 smooth,
    ROOK_MOBILITY: 1 x 15 smooth,
    QUEEN_MOBILITY: 1 x 28 smooth,

    BISHOP_PAIR: 1 x 1,
    /// For each own pawn on a bishop's colour: free, and blocked.
    BISHOP_PAWNS: 1 x 2,
    /// A knight or a bishop, guarded by a pawn, that no pawn can drive off.
    OUTPOST: 1 x 2,
    MINOR_BEHIND_PAWN: 1 x 1,
    /// A rook on a file with no pawn, and with only the enemy's.
    ROOK_FILE: 1 x 2,
    /// For each own pawn, by the piece that it stands beside: knight, bishop, rook, queen.
    PIECE_WITH_PAWNS: 1 x 4,
    /// A piece between its king and an enemy slider.
    PINNED: 1 x 1,

    /// Isolated or backward, on a closed or an open file.
    WEAK_PAWN: 2 x 2,
    DOUBLED_PAWN: 1 x 1,
    /// Guarded by a pawn or beside one, by rank.
    CONNECTED_PAWN: 2 x 8,
    /// Passed; with an empty square ahead; a safe one; a safe path; a guarded one. By rank.
    PASSER: 5 x 8,
    /// For each step from the owner's king and from the enemy's, by rank.
    PASSER_KING_DISTANCE: 2 x 8,
    /// Out of reach of a king that has only pawns to help it.
    UNSTOPPABLE_PASSER: 1 x 1,

    /// Attacks by a pawn, a minor piece, a rook and the king, and on what is unguarded, by victim.
    /// The second five rows are for the side to move.
    THREAT: 10 x 5,
    /// A safe pawn push that would attack a piece.
    PUSH_THREAT: 1 x 1,

    /// The rank of the nearest own pawn on the king's file or next to it (0 for none), by the
    /// file's distance from the edge.
    SHELTER: 4 x 8,
    /// The same for the enemy's pawns.
    STORM: 4 x 8,
    /// By the squares from which a queen would check the king, past all but its own men.
    KING_EXPOSURE: 1 x 28 smooth,
    /// For each square near the enemy king that a knight, bishop, rook or queen attacks; and for
    /// each that only the king guards. By the number of attackers, without and then with a queen.
    KING_ATTACK: 5 x 8,
    /// Safe checks by knight, bishop, rook and queen, without and with a queen on the board.
    SAFE_CHECK: 2 x 4,
}
