//! Handing out a node's moves, the likeliest first. Each kind is generated only when it is
//! reached, since most nodes are refuted by their first move.

use crate::game::{Heuristics, Move};

/// A move, and how early to try it.
pub type Ranked = (Move, i32);

#[derive(Clone, Copy)]
enum Stage {
    Table,
    Quiet,
    Remote,
    Done,
}

/// The moves of one node. They live at the end of a stack that all nodes share.
pub struct Picker {
    /// The kind of move to generate next.
    stage: Stage,
    table_move: Move,
    /// Where this node's part of the stack begins.
    base: usize,
}

impl Picker {
    #[inline(always)]
    pub fn new<G: Heuristics>(game: &G, table_move: Option<Move>, stack: &[Ranked]) -> Self {
        let table_move = table_move.filter(|&mv| mv != Move::NONE && game.is_legal(mv));
        let stage = if table_move.is_some() { Stage::Table } else { Stage::Quiet };
        Self { stage, table_move: table_move.unwrap_or(Move::NONE), base: stack.len() }
    }

    /// The next move. Remote moves come only if `thorough`.
    #[inline(always)]
    pub fn next<G: Heuristics>(
        &mut self,
        game: &G,
        stack: &mut Vec<Ranked>,
        thorough: bool,
    ) -> Option<Move> {
        loop {
            if let Some(mv) = self.take_best(stack) {
                return Some(mv);
            }
            let table_move = self.table_move;
            let add = |mv, rank| {
                if mv != table_move {
                    stack.push((mv, rank));
                }
            };
            self.stage = match self.stage {
                Stage::Table => {
                    self.stage = Stage::Quiet;
                    return Some(table_move);
                }
                Stage::Quiet => {
                    game.quiet_moves(add);
                    Stage::Remote
                }
                Stage::Remote if thorough => {
                    game.remote_moves(add);
                    Stage::Done
                }
                Stage::Remote | Stage::Done => return None,
            };
        }
    }

    /// Gives the node's part of the stack back.
    #[inline(always)]
    pub fn finish(self, stack: &mut Vec<Ranked>) {
        stack.truncate(self.base);
    }

    #[inline(always)]
    fn take_best(&self, stack: &mut Vec<Ranked>) -> Option<Move> {
        let (index, _) =
            stack[self.base..].iter().enumerate().max_by_key(|(_, ranked)| ranked.1)?;
        Some(stack.swap_remove(self.base + index).0)
    }
}
