//! Polyglot books and Syzygy tables, in the builds that have them.

use std::path::Path;
#[cfg(feature = "cli")]
use std::sync::Arc;

use anyhow::Result;
use cozy_chess::Board;

use super::Chess;
#[cfg(feature = "cli")]
use super::polyglot::Book;
#[cfg(syzygy)]
use super::syzygy::Syzygy;
#[cfg(feature = "cli")]
use crate::traits::Move;
use crate::traits::{Lookup, Resource};
#[cfg(syzygy)]
use crate::traits::{TablebaseMove, Wdl};

/// The plies from the standard start in which a seed varies the play.
const OPENING_PLIES: usize = 8;

/// What a position can be looked up in.
#[derive(Clone, Debug, Default)]
pub struct Resources {
    #[cfg(feature = "cli")]
    book: Option<Arc<Book>>,
    #[cfg(syzygy)]
    syzygy: Option<Arc<Syzygy>>,
}

/// The Polyglot book at `path`.
pub fn open_book(_path: &Path) -> Result<Resource> {
    #[cfg(feature = "cli")]
    return Ok(Arc::new(Book::open(_path)?));
    #[cfg(not(feature = "cli"))]
    anyhow::bail!("this build reads no books")
}

/// The Syzygy tables in some `folders`, which are parted as in `PATH`.
pub fn open_tablebase(_folders: &Path) -> Result<Resource> {
    #[cfg(syzygy)]
    return Ok(Syzygy::open(&_folders.to_string_lossy())?);
    #[cfg(not(syzygy))]
    anyhow::bail!("Syzygy tables need an x86-64 processor, or a Mac")
}

impl Lookup for Chess {
    const HAS_TABLEBASES: bool = cfg!(syzygy);

    #[cfg(feature = "cli")]
    fn attach(&mut self, resources: &[Resource]) {
        fn find<T: Send + Sync + 'static>(resources: &[Resource]) -> Option<Arc<T>> {
            resources.iter().find_map(|it| Arc::clone(it).downcast().ok())
        }
        self.resources = Resources {
            book: find(resources),
            #[cfg(syzygy)]
            syzygy: find(resources),
        };
    }

    #[cfg(syzygy)]
    fn has_tablebase(&self) -> bool {
        self.resources.syzygy.is_some()
    }

    /// A table's result takes the fifty moves to have just begun.
    #[cfg(syzygy)]
    #[inline(always)]
    fn probe_tablebase(&self) -> Option<Wdl> {
        let syzygy = self.resources.syzygy.as_ref()?;
        (self.now.clock == 0 && syzygy.covers(self.board())).then(|| syzygy.result(self.board()))?
    }

    #[cfg(syzygy)]
    fn tablebase_moves(&self) -> Option<Vec<TablebaseMove>> {
        self.resources.syzygy.as_ref().filter(|it| it.covers(self.board()))?.moves(self)
    }

    #[cfg(feature = "cli")]
    fn book_moves(&self) -> Vec<(Move, u16)> {
        self.resources.book.as_ref().map_or(Vec::new(), |book| book.moves(self))
    }

    fn is_opening(&self) -> bool {
        let first = self.past.first().map_or(self.now.hash, |it| it.0);
        self.past.len() < OPENING_PLIES && first == Board::default().hash()
    }
}
