//! Polyglot books and Syzygy tables, in the builds that have them.

use std::path::Path;

use anyhow::Result;
use cozy_chess::Board;

use super::Chess;
use crate::game::{Lookup, Resource};
#[cfg(feature = "cli")]
use std::sync::Arc;

#[cfg(feature = "cli")]
use super::polyglot::Book;
#[cfg(feature = "cli")]
use super::syzygy::Syzygy;
#[cfg(feature = "cli")]
use crate::game::{Move, TablebaseRoot, Wdl};

/// The plies from the standard start in which a seed varies the play.
const OPENING_PLIES: usize = 8;

/// What a position can be looked up in.
#[derive(Clone, Debug, Default)]
pub struct Resources {
    #[cfg(feature = "cli")]
    book: Option<Arc<Book>>,
    #[cfg(feature = "cli")]
    syzygy: Option<Arc<Syzygy>>,
    /// The most men in a position that is probed.
    #[cfg(feature = "cli")]
    most_men: u32,
}

#[cfg(feature = "cli")]
impl Chess {
    /// The tables, if they may have this position. None has castling.
    #[inline(always)]
    fn tables(&self) -> Option<&Syzygy> {
        let may_castle = |colour| {
            let rights = self.board().castle_rights(colour);
            rights.short.is_some() || rights.long.is_some()
        };
        let fits = self.board().occupied().len() <= self.resources.most_men
            && !cozy_chess::Color::ALL.into_iter().any(may_castle);
        self.resources.syzygy.as_deref().filter(|_| fits)
    }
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
    #[cfg(feature = "cli")]
    return Ok(Arc::new(Syzygy::open(_folders)?));
    #[cfg(not(feature = "cli"))]
    anyhow::bail!("this build reads no tables")
}

impl Lookup for Chess {
    const HAS_TABLEBASES: bool = cfg!(feature = "cli");

    #[cfg(feature = "cli")]
    fn attach(&mut self, resources: &[Resource], probe_limit: u32) {
        fn find<T: Send + Sync + 'static>(resources: &[Resource]) -> Option<Arc<T>> {
            resources.iter().find_map(|it| Arc::clone(it).downcast().ok())
        }
        let syzygy = find::<Syzygy>(resources);
        let most_men = syzygy.as_ref().map_or(0, |it| it.most_men.min(probe_limit));
        self.resources = Resources { book: find(resources), syzygy, most_men };
    }

    #[cfg(feature = "cli")]
    fn has_tablebase(&self) -> bool {
        self.resources.syzygy.is_some()
    }

    /// A table's result takes the fifty moves to have just begun.
    #[cfg(feature = "cli")]
    #[inline(always)]
    fn probe_tablebase(&self) -> Option<Wdl> {
        let tables = self.tables().filter(|_| self.now.clock == 0)?;
        // The search scores a mate by itself, and higher than a table's win.
        self.board().generate_moves(|_| true).then(|| tables.result(self.board()).known())?
    }

    #[cfg(feature = "cli")]
    fn tablebase_root(&self, has_time: &dyn Fn() -> bool) -> Option<TablebaseRoot> {
        self.tables()?.root(self, has_time)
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
