//! Syzygy endgame tablebases, of up to seven men.
//!
//! From the bottom up: [`values`] decompresses, [`index`] numbers positions, [`table`] reads a
//! file, [`probe`] adds the captures that files leave out, and [`root`] applies the rules of draws.

mod checksum;
mod files;
mod index;
mod material;
mod probe;
mod reader;
mod root;
mod table;
mod values;

use std::collections::HashMap;
use std::fmt;
use std::path::Path;

use anyhow::{Context, Result};
use cozy_chess::Board;

use super::Chess;
use crate::game::{Rules, Tablebase, TablebaseRoot, Wdl};
use files::TableFile;
use material::Material;
use table::{Kind, Table};

/// The tables in some folders.
pub struct Syzygy {
    files: HashMap<(Kind, Material), TableFile>,
    /// The most men in any table of results, kings included.
    most_men: u32,
}

impl fmt::Debug for Syzygy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} Syzygy tables", self.files.len())
    }
}

impl Syzygy {
    /// Opens the tables in `folders`, which are separated as in `PATH`.
    pub fn open(folders: &Path) -> Result<Self> {
        let files = files::find(folders)?;
        let results = files.keys().filter(|(kind, _)| *kind == Kind::Results);
        let most_men = results.map(|(_, material)| material.men() as u32).max();
        Ok(Self { most_men: most_men.context("there are no .rtbw files there")?, files })
    }

    /// Whether `game` may be in the tables, which have no positions with castling rights.
    #[inline]
    fn may_have(&self, game: &Chess, most_men: u32) -> bool {
        let may_castle = |colour| {
            let rights = game.cozy().castle_rights(colour);
            rights.short.is_some() || rights.long.is_some()
        };
        game.cozy().occupied().len() <= self.most_men.min(most_men)
            && !cozy_chess::Color::ALL.into_iter().any(may_castle)
    }

    fn table(&self, kind: Kind, board: &Board) -> Option<(&Table, &[u8])> {
        self.files.get(&(kind, Material::of(board).key()))?.open()
    }
}

impl Tablebase<Chess> for Syzygy {
    /// Tables assume a fifty-move clock of zero, and do not recognise a mate on the board.
    fn probe(&self, game: &Chess, most_men: u32) -> Option<Wdl> {
        let applies = game.now.clock == 0 && self.may_have(game, most_men) && game.has_moves();
        applies.then(|| self.result(game.cozy()).known())?
    }

    fn rank_moves(
        &self,
        game: &Chess,
        most_men: u32,
        has_time: &dyn Fn() -> bool,
    ) -> Option<TablebaseRoot> {
        self.may_have(game, most_men).then(|| self.root(game, has_time))?
    }
}

/// Reads `file` as the table that it is `named`, with no regard for its checksum, and looks up
/// random positions in it.
#[cfg(fuzzing)]
pub fn fuzz(name: &str, file: &[u8]) {
    use cozy_chess::{BoardBuilder, Color, Piece, Square};

    use crate::game::Random;

    let Some(material) = Material::named(name) else { return };
    let mut random = Random::new(0);
    for kind in Kind::ALL {
        let Ok(table) = Table::read(file, kind, material) else { continue };
        for _ in 0..40 {
            let (mut setup, mut squares) = (BoardBuilder::empty(), Square::ALL);
            random.shuffle(&mut squares);
            let men = Color::ALL.into_iter().flat_map(|colour| Piece::ALL.map(|it| (colour, it)));
            let men = men.flat_map(|man| std::iter::repeat_n(man, material.count(man)));
            men.zip(squares).for_each(|(man, at)| *setup.square_mut(at) = Some((man.1, man.0)));
            setup.side_to_move = Color::index(random.below(2));
            let Ok(board) = setup.build() else { continue };
            match kind {
                Kind::Results => _ = table.result(file, &board),
                Kind::Distances => {
                    let results = [Wdl::Loss, Wdl::BlessedLoss, Wdl::CursedWin, Wdl::Win];
                    results.into_iter().for_each(|it| _ = table.distance(file, &board, it));
                }
            }
        }
    }
}
