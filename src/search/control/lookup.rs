//! Type-erased books and tablebases. Given a position of another game, they find nothing.

use std::marker::PhantomData;
use std::sync::Arc;

use crate::game::{Book, Move, Rules, Tablebase, TablebaseRoot, Wdl};
use crate::search::any_game::AnyGame;

/// See [`Book`].
pub trait AnyBook: Send + Sync {
    fn moves(&self, game: &dyn AnyGame) -> Vec<(Move, u16)>;
}

/// See [`Tablebase`].
pub trait AnyTablebase: Send + Sync {
    fn is_for(&self, game: &dyn AnyGame) -> bool;
    fn probe(&self, game: &dyn AnyGame, most_pieces: u32) -> Option<Wdl>;
    fn rank_moves(
        &self,
        game: &dyn AnyGame,
        most_pieces: u32,
        has_time: &dyn Fn() -> bool,
    ) -> Option<TablebaseRoot>;
}

struct For<G, T>(T, PhantomData<G>);

pub fn any_book<G: Rules>(book: impl Book<G>) -> Arc<dyn AnyBook> {
    Arc::new(For(book, PhantomData))
}

pub fn any_tablebase<G: Rules>(tables: impl Tablebase<G>) -> Arc<dyn AnyTablebase> {
    Arc::new(For(tables, PhantomData))
}

impl<G: Rules, B: Book<G>> AnyBook for For<G, B> {
    fn moves(&self, game: &dyn AnyGame) -> Vec<(Move, u16)> {
        game.downcast().map_or(Vec::new(), |game| self.0.moves(game))
    }
}

impl<G: Rules, T: Tablebase<G>> AnyTablebase for For<G, T> {
    fn is_for(&self, game: &dyn AnyGame) -> bool {
        game.downcast::<G>().is_some()
    }

    fn probe(&self, game: &dyn AnyGame, most_pieces: u32) -> Option<Wdl> {
        self.0.probe(game.downcast()?, most_pieces)
    }

    fn rank_moves(
        &self,
        game: &dyn AnyGame,
        most_pieces: u32,
        has_time: &dyn Fn() -> bool,
    ) -> Option<TablebaseRoot> {
        self.0.rank_moves(game.downcast()?, most_pieces, has_time)
    }
}
