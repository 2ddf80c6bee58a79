//! The layout of one file, and the value that it stores for a position.
//!
//! A file has a part for each side to move that it stores, and with pawns, for each of four files
//! of the leading pawn. Each section of the file goes through all the parts in turn.

use std::ops::Range;

use anyhow::{Context, Result, ensure};
use cozy_chess::{Board, Color, Piece};

use super::index::{Index, edge_file};
use super::material::{Man, Material};
use super::reader::{Reader, item};
use super::values::Values;
use crate::game::Wdl;

/// The bytes of the checksum that ends a file.
const CHECKSUM_BYTES: usize = 16;

// The flags of a part. All but the last are for distances.
const BLACK_TO_MOVE: u8 = 1;
const HAS_MAPS: u8 = 2;
const WINS_IN_PLIES: u8 = 4;
const LOSSES_IN_PLIES: u8 = 8;
const WIDE_MAPS: u8 = 16;
const ONE_VALUE: u8 = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Win, draw or loss (WDL), with either side to move.
    Results,
    /// The plies to a capture, a pawn move or mate (DTZ), with one side to move.
    Distances,
}

impl Kind {
    pub const ALL: [Self; 2] = [Self::Results, Self::Distances];

    pub fn extension(self) -> &'static str {
        ["rtbw", "rtbz"][self as usize]
    }

    fn magic(self) -> [u8; 4] {
        [[0x71, 0xe8, 0x23, 0x5d], [0xd7, 0x66, 0x0c, 0xa5]][self as usize]
    }
}

/// The body of a `file` and its checksum, if it has the size and the first bytes of this `kind`.
pub fn split(file: &[u8], kind: Kind) -> Result<(&[u8], &[u8])> {
    ensure!(file.len() % 64 == CHECKSUM_BYTES, "it has not the size of a table");
    let found = Kind::ALL.into_iter().find(|it| file.starts_with(&it.magic()));
    let found = found.context("it does not begin as a table does")?;
    ensure!(found == kind, "it is an .{} file under another name", found.extension());
    Ok(file.split_at(file.len() - CHECKSUM_BYTES))
}

struct Part {
    index: Index,
    flags: u8,
    /// `None` if every position has the value `only_value`.
    values: Option<Values>,
    only_value: u16,
    /// For wins, losses, cursed wins and blessed losses: the distance that each value stands for.
    maps: [Range<usize>; 4],
}

impl Part {
    fn map_item_bytes(&self) -> usize {
        if self.flags & WIDE_MAPS == 0 { 1 } else { 2 }
    }

    fn value(&self, file: &[u8], board: &Board, is_swapped: bool) -> Option<u16> {
        let Some(values) = &self.values else { return Some(self.only_value) };
        values.get(file, self.index.of(board, is_swapped))
    }
}

/// A file's header. The methods that look up a position take that same file's bytes.
pub struct Table {
    material: Material,
    /// How many sides to move the table stores: 1 or 2.
    sides: usize,
    parts: Vec<Part>,
}

impl Table {
    /// Reads the header. It must agree with the file's name, which gives the `kind` and the `named`
    /// men, and must account for every byte of the `file`.
    pub fn read(file: &[u8], kind: Kind, named: Material) -> Result<Self> {
        let reader = &mut Reader { file: split(file, kind)?.0, at: kind.magic().len() };
        let (material, sides, indices) = read_indices(reader, kind, named)?;
        reader.align(2)?;
        let parts = indices.into_iter().map(|index| read_part(reader, kind, index));
        let mut parts = parts.collect::<Result<Vec<_>>>()?;
        if kind == Kind::Distances {
            for part in parts.iter_mut().filter(|it| it.flags & HAS_MAPS != 0) {
                let size = part.map_item_bytes();
                reader.align(size)?;
                for map in &mut part.maps {
                    let count = reader.number(size)?;
                    *map = reader.skip(count, size as u64)?;
                }
            }
            reader.align(2)?;
        }
        let lists = parts.iter_mut().filter_map(|it| Some((it.values.as_mut()?, it.index.size)));
        let mut lists = Vec::from_iter(lists);
        lists.iter_mut().try_for_each(|(list, size)| list.find_signposts(reader, *size))?;
        lists.iter_mut().try_for_each(|(list, _)| list.find_lengths(reader))?;
        lists.iter_mut().try_for_each(|(list, _)| list.find_blocks(reader))?;
        reader.align(64)?;
        ensure!(reader.at == reader.file.len(), "it is longer than its header says");
        Ok(Self { material, sides, parts })
    }

    /// The part for `board`, whether the colours must be swapped to suit the table, and whether
    /// Black is then to move. Where both sides have the same men, only White's turn is stored.
    fn part(&self, board: &Board) -> (&Part, bool, bool) {
        let is_black = board.side_to_move() == Color::Black;
        let is_swapped = match self.material == self.material.swapped() {
            true => is_black,
            false => Material::of(board) != self.material,
        };
        let is_black = is_black != is_swapped;
        let (colour, piece) = self.parts[0].index.men[0];
        let leaders = board.colored_pieces(if is_swapped { !colour } else { colour }, piece);
        let file = leaders.into_iter().map(|it| edge_file(it as usize)).min();
        let file = file.filter(|_| piece == Piece::Pawn).unwrap_or(0);
        (&self.parts[file * self.sides + usize::from(is_black) % self.sides], is_swapped, is_black)
    }

    /// What is stored for the side to move. It may be too low if a capture does as well.
    pub fn result(&self, file: &[u8], board: &Board) -> Option<Wdl> {
        let (part, is_swapped, _) = self.part(board);
        let results = [Wdl::Loss, Wdl::BlessedLoss, Wdl::Draw, Wdl::CursedWin, Wdl::Win];
        results.get(usize::from(part.value(file, board, is_swapped)?)).copied()
    }

    /// Whether this table of distances has only the positions with the other side to move.
    pub fn stores_other_side(&self, board: &Board) -> bool {
        let (part, _, is_black) = self.part(board);
        is_black != (part.flags & BLACK_TO_MOVE != 0) && self.material != self.material.swapped()
    }

    /// The least and the most plies that are stored for a position with this `result`. They mean
    /// nothing if a capture or a pawn move wins, or if the table stores the other side.
    pub fn distance(&self, file: &[u8], board: &Board, result: Wdl) -> Option<[u32; 2]> {
        let (part, is_swapped, _) = self.part(board);
        let (map, in_plies, least) = match result {
            Wdl::Win => (0, WINS_IN_PLIES, 1),
            Wdl::Loss => (1, LOSSES_IN_PLIES, 1),
            Wdl::CursedWin => (2, 0, 101),
            Wdl::BlessedLoss => (3, 0, 101),
            Wdl::Draw => return None,
        };
        let mut value = u32::from(part.value(file, board, is_swapped)?);
        if part.flags & HAS_MAPS != 0 {
            value =
                item(&file[part.maps[map].clone()], value as usize, part.map_item_bytes())? as u32;
        }
        // To save space, most tables count whole moves.
        let rounding = u32::from(part.flags & in_plies == 0);
        let plies = least + (value << rounding);
        Some([plies, plies + rounding])
    }
}

/// The men as the table colours them, the number of sides to move, and an index for each part.
fn read_indices(
    reader: &mut Reader,
    kind: Kind,
    named: Material,
) -> Result<(Material, usize, Vec<Index>)> {
    let (is_lopsided, has_pawns) = (named != named.swapped(), named.sides_with_pawns() > 0);
    let other_men = || format!("it is not the table of {}, which its name says", named.name());
    let flags = named.men() << 4 | usize::from(has_pawns) << 1 | usize::from(is_lopsided);
    ensure!(usize::from(reader.byte()?) == flags, other_men());
    let sides = if is_lopsided && kind == Kind::Results { 2 } else { 1 };
    let mut indices: Vec<Index> = Vec::new();
    for file in 0..if has_pawns { 4 } else { 1 } {
        let digits = reader.bytes(named.sides_with_pawns().max(1))?;
        let codes = reader.bytes(named.men())?;
        for side in 0..sides {
            // Each byte has White's turn in its low half, and Black's in its high half.
            let half = |byte: &u8| usize::from(byte >> (4 * side) & 15);
            let men = codes.iter().map(half).map(man).collect::<Option<Vec<_>>>();
            let men = men.filter(|it| Material::new(it).key() == named.key());
            let men = men.with_context(other_men)?;
            let first = indices.first().map_or(&men, |it| &it.men);
            let agrees =
                Material::new(first) == Material::new(&men) && (!has_pawns || first[0] == men[0]);
            ensure!(agrees, "its parts list different men");
            indices.push(Index::new(men, &Vec::from_iter(digits.iter().map(half)), file)?);
        }
    }
    Ok((Material::new(&indices[0].men), sides, indices))
}

fn man(code: usize) -> Option<Man> {
    Some((Color::index(code / 8), Piece::try_index((code % 8).checked_sub(1)?)?))
}

fn read_part(reader: &mut Reader, kind: Kind, index: Index) -> Result<Part> {
    let flags = reader.byte()?;
    let (values, only_value) = match (flags & ONE_VALUE, kind) {
        (0, _) => (Some(Values::read(reader)?), 0),
        (_, Kind::Results) => (None, reader.byte()?.into()),
        // The generator writes a byte here too, but the distance is always the least.
        (_, Kind::Distances) => reader.byte().map(|_| (None, 0))?,
    };
    Ok(Part { index, flags, values, only_value, maps: Default::default() })
}
