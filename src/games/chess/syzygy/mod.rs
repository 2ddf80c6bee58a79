//! Syzygy tables, through `pyrrhic-rs`. It trusts its files, so [`files`] checks them first.

mod checksum;
mod files;

use std::fmt;
use std::sync::{Arc, Mutex, Weak};

use anyhow::{Result, anyhow, ensure};
use cozy_chess::{BitBoard, Board, Color, Piece, Square};
use pyrrhic_rs::{DtzProbeValue, EngineAdapter, TableBases, WdlProbeResult};

use super::moves::{encode, piece_sets};
use super::{Chess, en_passant, sliders};
use crate::lock::lock;
use crate::traits::{Game, TablebaseMove, Wdl};

/// The crate keeps its tables in globals, so a process has one set at a time. Its probe of a root
/// wants one thread at a time, which this lock serves for too.
static OPEN: Mutex<Weak<Syzygy>> = Mutex::new(Weak::new());

pub struct Syzygy {
    tables: TableBases<Attacks>,
    folders: String,
    survey: files::Survey,
}

impl fmt::Debug for Syzygy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Syzygy").field(&self.folders).finish()
    }
}

impl Syzygy {
    /// The tables in some `folders`, which are parted as in `PATH`.
    pub fn open(folders: &str) -> Result<Arc<Self>> {
        let mut open = lock(&OPEN);
        if let Some(syzygy) = open.upgrade() {
            ensure!(syzygy.folders == folders, "other tables are in use in this process");
            return Ok(syzygy);
        }
        let survey = files::survey(folders)?;
        let tables = TableBases::new(&survey.list)
            .map_err(|error| anyhow!("they do not open: {error:?}"))?;
        let syzygy = Arc::new(Self { tables, folders: folders.into(), survey });
        *open = Arc::downgrade(&syzygy);
        Ok(syzygy)
    }

    /// Whether a table may have the position. None has castling.
    #[inline(always)]
    pub fn covers(&self, board: &Board) -> bool {
        let may_castle = |colour| {
            let rights = board.castle_rights(colour);
            rights.short.is_some() || rights.long.is_some()
        };
        board.occupied().len() <= self.survey.most_men
            && !may_castle(Color::White)
            && !may_castle(Color::Black)
    }

    /// The result for the side to move, if it has a move, and the fifty have just begun.
    pub fn result(&self, board: &Board) -> Option<Wdl> {
        board.generate_moves(|_| true).then(|| self.wdl(board))?.map(convert)
    }

    fn wdl(&self, board: &Board) -> Option<WdlProbeResult> {
        let ([white, black, p, n, b, r, q, k], en_passant, is_white) = describe(board);
        self.tables.probe_wdl(white, black, k, q, r, b, n, p, en_passant, is_white).ok()
    }

    /// Every legal move. Without the table of distances, the fifty moves are taken to have just begun.
    pub fn moves(&self, game: &Chess) -> Option<Vec<TablebaseMove>> {
        let [white, black] = Color::ALL.map(|colour| men(game.board(), colour));
        let names = [format!("{white}v{black}"), format!("{black}v{white}")];
        let has_distances = names.iter().any(|name| self.survey.distances.contains(name));
        has_distances.then(|| self.moves_by_distance(game)).flatten().or_else(|| {
            let mut moves = Vec::new();
            game.list_moves(&mut moves);
            let look_up = |mv| {
                let reply = game.clone().after(mv, |next| self.wdl(next.board()))?;
                let results = [Wdl::Win, Wdl::CursedWin, Wdl::Draw, Wdl::BlessedLoss, Wdl::Loss];
                Some(TablebaseMove { mv, result: results[reply as usize], distance: None })
            };
            moves.into_iter().map(look_up).collect()
        })
    }

    fn moves_by_distance(&self, game: &Chess) -> Option<Vec<TablebaseMove>> {
        let ([white, black, p, n, b, r, q, k], en_passant, is_white) = describe(game.board());
        let (clock, _alone) = (game.now.clock.into(), lock(&OPEN));
        let root = self
            .tables
            .probe_root(white, black, k, q, r, b, n, p, clock, en_passant, is_white)
            .ok()?;
        let read = |value: &DtzProbeValue| {
            let DtzProbeValue::DtzResult(found) = value else { return None };
            let [from, to] =
                [found.from_square, found.to_square].map(|it| Square::index(it.into()));
            let promotion = Some(Piece::index(found.promotion as usize));
            let mv = encode(cozy_chess::Move { from, to, promotion });
            Some(TablebaseMove { mv, result: convert(found.wdl), distance: Some(found.dtz.into()) })
        };
        root.moves[..root.num_moves].iter().map(read).collect()
    }
}

/// The squares of each colour and of each piece; that of en passant, or 0; and whether White is to move.
fn describe(board: &Board) -> ([u64; 8], u32, bool) {
    let ([white, black], [p, n, b, r, q, k]) =
        (Color::ALL.map(|it| board.colors(it)), piece_sets(board));
    let sets = [white, black, p, n, b, r, q, k].map(|it| it.0);
    (sets, en_passant(board).map_or(0, |it| it as u32), board.side_to_move() == Color::White)
}

/// A side's half of a table's name, such as `KRP`.
fn men(board: &Board, colour: Color) -> String {
    let letters = |&piece: &Piece| {
        piece.to_string().repeat(board.colored_pieces(colour, piece).len() as usize)
    };
    Piece::ALL.iter().rev().map(letters).collect::<String>().to_ascii_uppercase()
}

fn convert(result: WdlProbeResult) -> Wdl {
    [Wdl::Loss, Wdl::BlessedLoss, Wdl::Draw, Wdl::CursedWin, Wdl::Win][result as usize]
}

/// How the men move, for the crate's own search of captures.
#[derive(Clone)]
struct Attacks;

impl EngineAdapter for Attacks {
    fn pawn_attacks(colour: pyrrhic_rs::Color, square: u64) -> u64 {
        let colour = if colour == pyrrhic_rs::Color::White { Color::White } else { Color::Black };
        cozy_chess::get_pawn_attacks(Square::index(square as usize), colour).0
    }

    fn knight_attacks(square: u64) -> u64 {
        cozy_chess::get_knight_moves(Square::index(square as usize)).0
    }

    fn bishop_attacks(square: u64, occupied: u64) -> u64 {
        sliders::bishop_attacks(Square::index(square as usize), BitBoard(occupied)).0
    }

    fn rook_attacks(square: u64, occupied: u64) -> u64 {
        sliders::rook_attacks(Square::index(square as usize), BitBoard(occupied)).0
    }

    fn queen_attacks(square: u64, occupied: u64) -> u64 {
        Self::bishop_attacks(square, occupied) | Self::rook_attacks(square, occupied)
    }

    fn king_attacks(square: u64) -> u64 {
        cozy_chess::get_king_moves(Square::index(square as usize)).0
    }
}
