//! The result and the distance of a position, assuming a fifty-move clock of zero.
//!
//! Where a capture is best, a file stores whatever compresses well, and no file knows of en passant.
//! So a probe tries the captures too, which takes it into the tables of fewer men.

use cozy_chess::{Board, Color, Move, Piece};

use super::Syzygy;
use super::table::Kind;
use crate::game::{Wdl, WdlRange};
use crate::games::chess::moves::is_capture;
use crate::games::chess::{FIFTY_MOVES, cannot_end_in_mate};

/// The plies until a capture, a pawn move or mate. Most files round them, so there are two bounds.
#[derive(Clone, Copy)]
pub struct Distance {
    pub least: u32,
    pub most: u32,
}

impl Distance {
    const fn exactly(plies: u32) -> Self {
        Self { least: plies, most: plies }
    }

    /// The distance if the winner makes the last move, as it nearly always does. That makes a win's
    /// distance odd, and a loss's even.
    pub fn likely(self, result: Wdl) -> u32 {
        if (self.least % 2 == 1) == (result > Wdl::Draw) { self.least } else { self.most }
    }
}

/// Whether `mv` resets the fifty-move clock.
pub fn is_zeroing(board: &Board, mv: Move) -> bool {
    board.pieces(Piece::Pawn).has(mv.from) || is_capture(board, mv)
}

pub fn moves(board: &Board) -> Vec<Move> {
    let mut moves = Vec::new();
    board.generate_moves(|set| {
        moves.extend(set);
        false
    });
    moves
}

pub fn after(board: &Board, mv: Move) -> Board {
    let mut next = board.clone();
    next.play_unchecked(mv);
    next
}

impl Syzygy {
    /// The result for the side to move. The range is a single result unless a table is missing.
    pub fn result(&self, board: &Board) -> WdlRange {
        if cannot_end_in_mate(board) {
            return WdlRange::exactly(Wdl::Draw);
        }
        let Some((table, file)) = self.table(Kind::Results, board) else {
            let has_moves = board.generate_moves(|_| true);
            return if has_moves { WdlRange::UNKNOWN } else { final_result(board) };
        };
        let (mut best, mut has_captures, mut has_others) =
            (WdlRange::exactly(Wdl::Loss), false, false);
        board.generate_moves(|set| {
            for mv in set {
                if !is_capture(board, mv) {
                    has_others = true;
                } else if best.worst < Wdl::Win {
                    (best, has_captures) = (best.or(-self.result(&after(board, mv))), true);
                }
            }
            best.worst == Wdl::Win
        });
        match (has_others && best.worst < Wdl::Win, has_captures) {
            (true, _) => {
                best.or(table.result(file, board).map_or(WdlRange::UNKNOWN, WdlRange::exactly))
            }
            // If only en passant is legal, the file has the position as mate or stalemate.
            (false, true) => best,
            (false, false) => final_result(board),
        }
    }

    /// The distance of a position that has this `result`, which is no draw. It is over a hundred
    /// if the fifty-move rule spoils the win.
    pub fn distance(&self, board: &Board, result: Wdl) -> Option<Distance> {
        let distance = self.distance_within(board, result, true)?;
        let winner = if result > Wdl::Draw { board.side_to_move() } else { !board.side_to_move() };
        let is_sure = winner_moves_last(board, winner);
        Some(if is_sure { Distance::exactly(distance.likely(result)) } else { distance })
    }

    /// Whether a distance for `board` has to be worked out from those after its moves.
    pub fn stores_other_side(&self, board: &Board) -> bool {
        self.table(Kind::Distances, board).is_some_and(|(table, _)| table.stores_other_side(board))
    }

    fn distance_within(&self, board: &Board, result: Wdl, may_step: bool) -> Option<Distance> {
        let (zeroing, quiet): (Vec<_>, Vec<_>) =
            moves(board).into_iter().partition(|&mv| is_zeroing(board, mv));
        let is_spoiled = matches!(result, Wdl::CursedWin | Wdl::BlessedLoss);
        let at_once = Distance::exactly(1 + u32::from(is_spoiled) * u32::from(FIFTY_MOVES));
        let wins = result > Wdl::Draw;
        if quiet.is_empty() {
            return Some(if zeroing.is_empty() { Distance::exactly(0) } else { at_once });
        }
        if wins {
            let results = zeroing.iter().map(|&mv| -self.result(&after(board, mv)));
            match results.reduce(WdlRange::or) {
                Some(range) if range.worst >= result => return Some(at_once),
                Some(range) if range.best >= result => return None,
                _ => {}
            }
        }
        let (table, file) = self.table(Kind::Distances, board)?;
        if !table.stores_other_side(board) {
            return table
                .distance(file, board, result)
                .map(|[least, most]| Distance { least, most });
        }

        // The file has the other side's turn. The winner takes the shortest way, and the loser the longest.
        let pick = if wins { u32::min } else { u32::max };
        let mut best = (!wins && !zeroing.is_empty()).then_some(at_once);
        for next in may_step.then_some(quiet)?.into_iter().map(|mv| after(board, mv)) {
            let reply = if result == Wdl::Loss { Wdl::Win } else { self.result(&next).known()? };
            if wins && reply >= Wdl::Draw {
                continue;
            }
            let Distance { least, most } = self.distance_within(&next, reply, false)?;
            let so_far = best.unwrap_or(Distance { least: least + 1, most: most + 1 });
            best = Some(Distance {
                least: pick(so_far.least, least + 1),
                most: pick(so_far.most, most + 1),
            });
        }
        best
    }
}

/// Whether the loser cannot be forced to make the zeroing move: it has no pawn, and any capture
/// would leave the `winner` too little to mate with.
fn winner_moves_last(board: &Board, winner: Color) -> bool {
    let [ours, theirs] = [winner, !winner].map(|it| board.colors(it) - board.pieces(Piece::King));
    let minors = board.pieces(Piece::Knight) | board.pieces(Piece::Bishop);
    match ours.len() {
        1 => theirs.is_disjoint(board.pieces(Piece::Pawn)),
        2 => theirs.is_empty() && ours.is_subset(minors),
        _ => false,
    }
}

/// The result of a position with no moves.
fn final_result(board: &Board) -> WdlRange {
    WdlRange::exactly(if board.checkers().is_empty() { Wdl::Draw } else { Wdl::Loss })
}
