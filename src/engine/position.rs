//! The one dynamic seam: a position of any game. Calls cross it per command, never per node.

use std::sync::Arc;

use anyhow::{Context as _, Result, ensure};

use crate::game::{Board, Judgement, Move, Notation, Outcome, Searchable, Side, Style};
use crate::game::{Vertex, quote};
use crate::search::{self, Answer, Context, Limits, Memory, Request, Settings, Signals};

/// A position, with the moves that led to it. It never changes, so threads can share it.
pub trait Position: Send + Sync {
    /// In this position's game: `fen`, or else this position, and then `moves`.
    fn set_up(
        &self,
        fen: Option<&str>,
        moves: &str,
        style: Style,
        notices: &mut Vec<String>,
    ) -> Result<Arc<dyn Position>>;

    /// This position after a move by `side`, whoever's turn it was.
    fn impose(&self, side: Side, text: &str) -> Result<Arc<dyn Position>>;

    /// This position with `side` to move.
    fn with_turn(&self, side: Side) -> Arc<dyn Position>;

    /// This position under another komi.
    fn with_komi(&self, half_points: i32) -> Arc<dyn Position>;

    /// See [`Notation::judge`].
    fn judge(&self) -> Option<Judgement>;

    /// The name of each of `moves`, as played here.
    fn name_each(&self, moves: &[Move], style: Style) -> Vec<String>;

    /// Whose turn it is.
    fn side_to_move(&self) -> Side;

    /// How the game ended, if it has.
    fn outcome(&self) -> Option<Outcome>;

    /// Whether the game has a longest length, so that every search of it ends.
    fn is_finite(&self) -> bool;

    /// The legal moves.
    fn moves(&self) -> Vec<Move>;

    /// The legal move that `text` names.
    fn read_move(&self, text: &str) -> Result<Move>;

    /// The moves that led here, as they are sent, or else as a game's record has them.
    fn played(&self, style: Style, for_record: bool) -> Vec<String>;

    /// The names of `moves`, played one after another from here.
    fn name_line(&self, moves: &[Move], style: Style) -> Vec<String>;

    /// The position as a FEN.
    fn fen(&self, style: Style) -> String;

    /// A picture of the board.
    fn diagram(&self) -> Vec<String>;

    /// See [`Notation::picture`].
    fn picture(&self) -> Option<Board>;

    /// See [`Notation::cell_of`].
    fn cell_of(&self, mv: Move) -> Option<Vertex>;

    /// The cell that the last move ended on.
    fn last_cell(&self) -> Option<Vertex>;

    /// See [`Notation::recorded_name`].
    fn recorded_name(&self, mv: Move) -> String;

    /// This position after a legal move.
    fn after(&self, mv: Move) -> Arc<dyn Position>;

    /// See [`Memory::warm_up`].
    fn warm_up(&self, memory: &mut Memory, settings: Settings);

    /// See [`search::perft`].
    fn perft(&self, depth: u32, signals: &Signals) -> Option<Vec<(Move, u64)>>;

    /// See [`search::search`].
    fn search(
        &self,
        how: Settings,
        limits: Limits,
        only: &[Move],
        context: Context,
    ) -> Result<Answer>;
}

/// The position where `game` starts.
pub fn start<G: Searchable + Notation>(game: G) -> Arc<dyn Position> {
    Arc::new(Played { origin: game.clone(), game, moves: Vec::new() })
}

#[derive(Clone)]
struct Played<G> {
    game: G,
    /// The position before `moves`.
    origin: G,
    moves: Vec<Move>,
}

fn names<G: Notation>(start: &G, moves: &[Move], name: impl Fn(&G, Move) -> String) -> Vec<String> {
    let mut game = start.clone();
    let name_and_make = |&mv| {
        let name = name(&game, mv);
        game.advance(mv);
        name
    };
    moves.iter().map(name_and_make).collect()
}

impl<G: Notation> Played<G> {
    fn play(&mut self, mv: Move) {
        self.game.advance(mv);
        self.moves.push(mv);
    }

    /// Moves no longer lead here once the turn has changed hands without one.
    fn turned(&self, side: Side) -> Self {
        let mut played = self.clone();
        if played.game.give_turn(side) {
            (played.origin, played.moves) = (played.game.clone(), Vec::new());
        }
        played
    }
}

impl<G: Searchable + Notation> Position for Played<G> {
    fn set_up(
        &self,
        fen: Option<&str>,
        moves: &str,
        style: Style,
        notices: &mut Vec<String>,
    ) -> Result<Arc<dyn Position>> {
        let read = |fen| {
            self.game
                .read_fen(fen, style, notices)
                .with_context(|| format!("bad FEN {}", quote(fen)))
        };
        let game = fen.map_or_else(|| Ok(self.game.clone()), read)?;
        let mut played = Self { origin: game.clone(), game, moves: Vec::new() };
        let names =
            moves.split_whitespace().flat_map(|word| G::split_run(word).unwrap_or(vec![word]));
        for (text, ply) in names.zip(1..) {
            let context = || format!("illegal move {} at ply {ply}", quote(text));
            let mv = played.read_move(text).with_context(context)?;
            played.play(mv);
        }
        Ok(Arc::new(played))
    }

    fn impose(&self, side: Side, text: &str) -> Result<Arc<dyn Position>> {
        let mut played = self.turned(side);
        ensure!(played.game.has_moves(), "the game is over");
        let mv = played.game.read_imposed_move(text)?;
        played.play(mv);
        Ok(Arc::new(played))
    }

    fn with_turn(&self, side: Side) -> Arc<dyn Position> {
        Arc::new(self.turned(side))
    }

    fn with_komi(&self, half_points: i32) -> Arc<dyn Position> {
        let mut played = self.clone();
        played.game.set_komi(half_points);
        Arc::new(played)
    }

    fn judge(&self) -> Option<Judgement> {
        self.game.judge()
    }

    fn name_each(&self, moves: &[Move], style: Style) -> Vec<String> {
        moves.iter().map(|&mv| self.game.move_name(mv, style)).collect()
    }

    fn side_to_move(&self) -> Side {
        self.game.side_to_move()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.game.outcome()
    }

    fn is_finite(&self) -> bool {
        self.game.plies_left().is_some()
    }

    fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.game.list_moves(&mut moves);
        moves
    }

    fn read_move(&self, text: &str) -> Result<Move> {
        ensure!(self.game.has_moves(), "the game is over");
        self.game.read_move(text)
    }

    fn played(&self, style: Style, for_record: bool) -> Vec<String> {
        match for_record {
            true => names(&self.origin, &self.moves, G::recorded_name),
            false => names(&self.origin, &self.moves, |game, mv| game.move_name(mv, style)),
        }
    }

    fn name_line(&self, moves: &[Move], style: Style) -> Vec<String> {
        names(&self.game, moves, |game, mv| game.move_name(mv, style))
    }

    fn fen(&self, style: Style) -> String {
        self.game.fen(style)
    }

    fn diagram(&self) -> Vec<String> {
        self.game.diagram()
    }

    fn picture(&self) -> Option<Board> {
        self.game.picture()
    }

    fn cell_of(&self, mv: Move) -> Option<Vertex> {
        self.game.cell_of(mv)
    }

    fn last_cell(&self) -> Option<Vertex> {
        let ((&last, earlier), mut before) = (self.moves.split_last()?, self.origin.clone());
        earlier.iter().for_each(|&mv| before.advance(mv));
        before.cell_of(last)
    }

    fn recorded_name(&self, mv: Move) -> String {
        self.game.recorded_name(mv)
    }

    fn after(&self, mv: Move) -> Arc<dyn Position> {
        let mut played = self.clone();
        played.play(mv);
        Arc::new(played)
    }

    fn warm_up(&self, memory: &mut Memory, settings: Settings) {
        memory.warm_up(&self.game, settings);
    }

    fn perft(&self, depth: u32, signals: &Signals) -> Option<Vec<(Move, u64)>> {
        search::perft(&self.game, depth, signals)
    }

    fn search(
        &self,
        how: Settings,
        limits: Limits,
        only: &[Move],
        context: Context,
    ) -> Result<Answer> {
        let (only, played) = (only.to_vec(), self.moves.clone());
        let request = Request { settings: how, limits, only, played };
        search::search(&self.game, &request, context)
    }
}
