//! Agreeing on the dead stones at the end of a game.

use anyhow::{Context, Result, ensure};

use super::Study;
use crate::engine::AnyPosition;
use crate::game::{BoardView, Fate, Judgement, Move, Outcome, Side};
use crate::records::Manner;
use crate::records::tree::NodeId;

fn cells_of(position: &AnyPosition, moves: &[Move]) -> Vec<usize> {
    moves.iter().filter_map(|&mv| position.game().target_cell(mv)).collect()
}

/// The count in which exactly the stones on the `dead` cells are taken off.
fn judge_with(position: &AnyPosition, dead: impl Fn(usize, Side) -> bool) -> Option<Judgement> {
    let board = position.board()?;
    let is_dead = |&cell: &usize| {
        let side = if BoardView::is_firsts(board.cells[cell]) { Side::First } else { Side::Second };
        board.cells[cell] != BoardView::EMPTY && dead(cell, side)
    };
    position.game().judge_as_agreed(&Vec::from_iter((0..board.cells.len()).filter(is_dead)))
}

impl Study {
    /// The count at the node `id`, which has this `position`: as it was agreed, or else as the engine sees it.
    pub fn judge(&self, id: NodeId, position: &AnyPosition) -> Option<Judgement> {
        match &self.tree[id].notes.territory {
            agreed if agreed.iter().all(Vec::is_empty) => self.engine.judge(position),
            agreed => judge_with(position, |cell, side| agreed[(!side).index()].contains(&cell)),
        }
    }

    /// Keeps a count as the one that is agreed. A dead stone's cell goes to the other side, even if it has no wall around it.
    fn agree(&mut self, id: NodeId, position: &AnyPosition, judgement: &Judgement) {
        let mut territory = judgement.territory.each_ref().map(|it| cells_of(position, it));
        let symbols = position.board().map(|it| it.cells).unwrap_or_default();
        for cell in judgement
            .chains
            .iter()
            .filter(|it| it.0 == Fate::Dead)
            .flat_map(|it| cells_of(position, &it.1))
        {
            let captor = &mut territory[usize::from(BoardView::is_firsts(symbols[cell]))];
            captor.extend((!captor.contains(&cell)).then_some(cell));
        }
        // With no territory at all, a living stone's own cell shows that the count is agreed.
        if let Some(cell) = symbols
            .iter()
            .position(|&it| it != BoardView::EMPTY)
            .filter(|_| territory.iter().all(Vec::is_empty))
        {
            territory[usize::from(!BoardView::is_firsts(symbols[cell]))].push(cell);
        }
        self.tree[id].notes.territory = territory;
    }

    /// Turns the group on `cell` from dead to alive, or back. A group is the stones that one territory joins.
    pub fn toggle_group(&mut self, id: NodeId, cell: usize) -> Result<()> {
        self.edit(id, |study| {
            let position = study.place(id)?.position;
            let counted =
                position.prisoners().and(position.board()).zip(study.judge(id, &position));
            let (board, old) = counted.context("the game has no dead stones")?;
            let symbol = board.cells.get(cell).copied().unwrap_or(BoardView::EMPTY);
            ensure!(symbol != BoardView::EMPTY, "there is no stone there");
            let dead = old
                .chains
                .iter()
                .filter(|it| it.0 == Fate::Dead)
                .flat_map(|it| cells_of(&position, &it.1));
            let dead = Vec::from_iter(dead);
            let is_dead = dead.contains(&cell);
            let around = cells_of(
                &position,
                &old.territory[usize::from(BoardView::is_firsts(symbol) == is_dead)],
            );
            let joins = |it: usize| {
                board.cells[it] == symbol
                    || board.cells[it] == BoardView::EMPTY && around.contains(&it)
            };
            let group = flood(&board, cell, joins);
            let is_dead_now =
                |it, _| if group.contains(&it) { !is_dead } else { dead.contains(&it) };
            let new = judge_with(&position, is_dead_now).context("it was just counted")?;
            study.agree(id, &position, &new);
            Ok(())
        })
    }

    /// Makes the count at the end of the game its result.
    pub fn accept_count(&mut self) -> Result<()> {
        let id = self.end();
        self.edit(id, |study| {
            let position = study.place(id)?.position;
            let judgement = study.judge(id, &position).context("the game is not counted")?;
            study.agree(id, &position, &judgement);
            study.tree.set_result(Some(result_of(&judgement)));
            Ok(())
        })
    }
}

fn result_of(judgement: &Judgement) -> (Outcome, Manner) {
    (Outcome::of_lead(judgement.half_points), Manner::Count(judgement.half_points.abs()))
}

/// The cells that can be reached from `start` by those that it `joins`.
fn flood(board: &BoardView, start: usize, joins: impl Fn(usize) -> bool) -> Vec<usize> {
    let (mut found, width) = (vec![start], board.width());
    for next in 0.. {
        let Some(&cell) = found.get(next) else { break };
        let across =
            [cell.wrapping_sub(1), cell + 1].into_iter().filter(|it| it / width == cell / width);
        for other in across.chain([cell.wrapping_sub(width), cell + width]) {
            if other < board.cells.len() && joins(other) && !found.contains(&other) {
                found.push(other);
            }
        }
    }
    found
}
