//! Following a tree's nodes on a board.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use crate::engine::{AnyPosition, Engine};
use crate::game::grid::{Size, Stones};
use crate::game::{BoardView, Cell, Error, ErrorKind, Move, Side, quote};
use crate::records::tree::{Action, NodeId, ROOT, Tree};
use crate::records::{Format, Sequel, Setup};

/// A position of a study.
#[derive(Clone)]
pub struct Place {
    pub position: Arc<AnyPosition>,
    /// What takes another engine there.
    pub setup: Setup,
    /// The number of moves so far.
    pub plies: usize,
    /// The move that has just been made, and the position before it.
    pub last: Option<(Arc<AnyPosition>, Move)>,
    /// The pieces that each side has taken.
    pub captured: [String; 2],
}

impl Place {
    /// The position before the root has done anything.
    pub fn start(tree: &Tree, engine: &Engine) -> Result<Self> {
        // SGF sets its first position up in its nodes.
        let fen = tree.record.setup.fen.clone().filter(|_| tree.format != Format::Sgf);
        let position =
            engine.start().set_up(fen.as_deref(), "", engine.style(), &mut Vec::new())?;
        let setup = Setup { fen, moves: String::new() };
        Ok(Self { position, setup, plies: 0, last: None, captured: Default::default() })
    }

    /// Does what the node `id` does.
    pub fn enter(&mut self, tree: &Tree, id: NodeId, engine: &Engine) -> Result<()> {
        let actions = &tree[id].actions;
        self.last.take_if(|_| !actions.is_empty());
        let stated = actions.iter().find_map(|it| match it {
            Action::Turn(side) | Action::Move(Some(side), _) => Some(*side),
            _ => None,
        });
        let next_mover = || tree[*tree[id].children.first()?].last_move()?.0;
        for action in actions {
            match action {
                Action::Put(stones) => {
                    // White moves after a handicap, and Black in a problem.
                    let is_handicap =
                        id == ROOT && stones.iter().all(|it| it.1 == Some(Side::First));
                    let usual =
                        if is_handicap { Side::Second } else { self.position.side_to_move() };
                    self.put(stones, stated.or_else(next_mover).unwrap_or(usual), engine)?;
                }
                Action::Turn(side) => self.give_turn(*side, engine)?,
                Action::Move(side, name) => {
                    side.map_or(Ok(()), |side| self.give_turn(side, engine))?;
                    self.play(name, engine)?;
                }
                Action::Null => self.follow(
                    &Sequel::after_null_move(!self.position.side_to_move(), Vec::new()),
                    engine,
                )?,
                Action::Flaw(cause) => bail!("{cause}"),
            }
        }
        Ok(())
    }

    /// Goes to a position that no move leads to.
    fn jump(&mut self, position: Arc<AnyPosition>, engine: &Engine) {
        self.setup = Setup { fen: Some(position.fen(engine.style())), moves: String::new() };
        self.position = position;
    }

    fn follow(&mut self, sequel: &Sequel, engine: &Engine) -> Result<()> {
        let fen = sequel.after(&self.position.fen(engine.style()))?.fen;
        let position =
            engine.start().set_up(fen.as_deref(), "", engine.style(), &mut Vec::new())?;
        self.jump(position, engine);
        Ok(())
    }

    fn put(&mut self, stones: &[(Cell, Option<Side>)], turn: Side, engine: &Engine) -> Result<()> {
        let size = Size::of(&self.position.board().context("the game has no board")?);
        let sequel = Sequel::of_edits(size, stones.into(), turn);
        // A first position lists all its stones, even in a game that begins with some.
        if self.setup == Setup::default() && !stones.is_empty() {
            let fen = sequel.after(&Stones::new(size, turn, |_| None).fen())?.fen;
            self.jump(
                engine.start().set_up(fen.as_deref(), "", engine.style(), &mut Vec::new())?,
                engine,
            );
            return Ok(());
        }
        self.follow(&sequel, engine)
    }

    fn give_turn(&mut self, side: Side, engine: &Engine) -> Result<()> {
        if side != self.position.side_to_move() && !self.pass_if_forced(engine) {
            match self.position.with_turn(side) {
                turned if turned.side_to_move() == side => self.jump(turned, engine),
                _ => self.put(&[], side, engine)?,
            }
        }
        Ok(())
    }

    /// Records leave a forced pass out.
    fn pass_if_forced(&mut self, engine: &Engine) -> bool {
        self.position.game().forced_pass().map(|pass| self.make(pass, engine)).is_some()
    }

    /// Plays the move called `name`. A record may repeat a position, or go on after two passes.
    pub fn play(&mut self, name: &str, engine: &Engine) -> Result<()> {
        if self.position.has_ended() && self.position.prisoners().is_some() {
            self.jump(self.position.with_turn(self.position.side_to_move()), engine);
        }
        if self.position.read_imposed_move(name).is_err() {
            self.pass_if_forced(engine);
        }
        let (ply, is_strict) = (self.plies + 1, self.position.read_move(name).is_ok());
        let mv =
            self.position.read_imposed_move(name).map_err(|cause| refusal(name, ply, cause))?;
        self.make(mv, engine);
        if !is_strict {
            self.jump(self.position.clone(), engine);
        }
        Ok(())
    }

    /// The move that a person may make here, in any spelling.
    pub fn read(&self, name: &str) -> Result<Move> {
        ensure!(!name.trim().contains(char::is_whitespace), "{} is not one move", quote(name));
        self.position.read_move(name.trim()).map_err(|cause| refusal(name, self.plies + 1, cause))
    }

    pub fn make(&mut self, mv: Move, engine: &Engine) {
        let (before, after) = (self.position.clone(), self.position.step(mv));
        // Only a game whose pieces move has pieces worth showing off the board.
        if before.game().origin_cell(mv).is_some() && before.margin().is_none() {
            let mover = before.side_to_move();
            let boards = before.board().zip(after.board());
            self.captured[mover.index()]
                .extend(boards.iter().flat_map(|it| lost(&it.0, &it.1, !mover)));
        }
        self.setup.push(&before.move_name(mv, engine.style()));
        (self.position, self.last, self.plies) = (after, Some((before, mv)), self.plies + 1);
    }
}

fn refusal(name: &str, ply: usize, cause: anyhow::Error) -> anyhow::Error {
    let message = format!("illegal move {} at ply {ply}", quote(name));
    Error::new(ErrorKind::IllegalMove, message).at_ply(ply).because(cause).into()
}

/// The pieces of `side` that have left the board, unless they have only changed colour.
fn lost(before: &BoardView, after: &BoardView, side: Side) -> Vec<char> {
    let count =
        |board: &BoardView| board.cells.iter().filter(|&&it| it != BoardView::EMPTY).count();
    let is_own = |symbol: char| {
        symbol != BoardView::EMPTY && BoardView::is_firsts(symbol) == (side == Side::First)
    };
    let changed = before.cells.iter().zip(&after.cells).filter(|it| it.0 != it.1 && is_own(*it.0));
    changed.map(|it| *it.0).take(count(before).saturating_sub(count(after))).collect()
}
