//! A position as the protocol sets it up.

/// A game so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    /// The position that the moves start from, unless that is the game's start.
    pub fen: Option<String>,
    /// The moves, with spaces between.
    pub moves: String,
}

impl Setup {
    /// The command that sets the position up.
    pub fn command(&self) -> String {
        let start = self.fen.as_ref().map_or("startpos".into(), |fen| format!("fen {fen}"));
        let separator = if self.moves.is_empty() { "" } else { " moves " };
        format!("position {start}{separator}{}", self.moves)
    }

    /// The number of moves.
    pub fn plies(&self) -> usize {
        self.moves.split_whitespace().count()
    }

    /// Adds moves.
    pub fn push(&mut self, moves: &str) {
        self.moves += if self.moves.is_empty() || moves.is_empty() { "" } else { " " };
        self.moves += moves;
    }

    /// Takes the last move off, if there is one.
    pub fn pop(&mut self) -> bool {
        let had_moves = !self.moves.is_empty();
        self.moves.truncate(self.moves.rfind(' ').unwrap_or(0));
        had_moves
    }
}
