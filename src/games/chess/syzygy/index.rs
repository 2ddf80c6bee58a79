//! Numbering the positions of a table.
//!
//! The men are listed in an order that the file chooses, and fall into groups. The first group,
//! the leaders, is brought to a standard place by mirroring the board. Each later group is a set of
//! like men on the squares that are left. An index has a digit for each group.

use std::ops::Range;
use std::sync::LazyLock;

use anyhow::{Result, ensure};
use cozy_chess::{Board, Piece};

use super::material::{MOST_MEN, Man, Material};

/// Squares count from 0 on a1 to 63 on h8. Without pawns, the first man is mirrored onto one of
/// these: six below the long diagonal, and then four on it.
const TRIANGLE: [usize; 10] = [1, 2, 3, 10, 11, 19, 0, 9, 18, 27];
/// The squares below the long diagonal.
const BELOW: usize = 28;
/// The ways to place three leaders, when the first 0, 1, 2 or 3 of them are on the diagonal.
const TRIPLES: [usize; 4] = [6 * 63 * 62, 4 * BELOW * 62, 4 * 7 * BELOW, 4 * 7 * 6];
/// The ways to place two kings.
const KING_PAIRS: u64 = 462;
/// The squares that a pawn can stand on.
const PAWN_SQUARES: usize = 48;

/// The number of each pair of kings, by their squares. Pairs with both on the diagonal come last.
static KINGS: LazyLock<Vec<[u16; 64]>> = LazyLock::new(|| {
    let touch = |a: usize, b: usize| (a / 8).abs_diff(b / 8) < 2 && (a % 8).abs_diff(b % 8) < 2;
    let mut pairs = Vec::from_iter(TRIANGLE.iter().flat_map(|&a| (0..64).map(move |b| (a, b))));
    pairs.retain(|&(a, b)| !touch(a, b) && (height(a) < 0 || height(b) <= 0));
    pairs.sort_by_key(|&(a, b)| height(a) == 0 && height(b) == 0);
    let mut numbers = vec![[0; 64]; 64];
    (0..).zip(pairs).for_each(|(number, (a, b))| numbers[a][b] = number);
    numbers
});

/// How far a square is above the diagonal from a1 to h8.
fn height(square: usize) -> isize {
    (square / 8) as isize - (square % 8) as isize
}

/// The binomial coefficient.
fn choose(from: usize, count: usize) -> u64 {
    let (ways, orders) = (0..count).fold((1, 1), |(ways, orders), taken| {
        (ways * from.saturating_sub(taken) as u64, orders * (taken as u64 + 1))
    });
    ways / orders
}

/// A pawn's file, counted from the nearer edge. A table with pawns has a part for each.
pub fn edge_file(square: usize) -> usize {
    (square % 8).min(7 - square % 8)
}

/// Numbers the squares of pawns from the centre files out, and down each file. The highest leads.
fn pawn_number(square: usize) -> usize {
    PAWN_SQUARES - 1 - 12 * edge_file(square) - 2 * (square / 8 - 1) - square % 8 / 4
}

/// The ways to place `count` pawns whose leader is on `file`, and behind the rank of index `rank`.
fn pawns_behind(file: usize, rank: usize, count: usize) -> u64 {
    (1..rank).map(|rank| choose(pawn_number(8 * rank + file), count - 1)).sum()
}

/// How one list of values numbers its positions.
pub struct Index {
    pub men: Vec<Man>,
    /// Each group's range in `men`, and the place value of its digit.
    groups: Vec<(Range<usize>, u64)>,
    /// How many of the first groups are pawns.
    pawn_groups: usize,
    /// The number of indices.
    pub size: u64,
}

impl Index {
    /// `digits` gives the position of the leaders' digit, counting from the lowest, and then that of the
    /// other side's pawns if both sides have pawns. `file` is the leading pawn's file.
    pub fn new(men: Vec<Man>, digits: &[usize], file: usize) -> Result<Self> {
        let material = Material::new(&men);
        let pawn_groups = material.sides_with_pawns();
        let is_single = |man: &&Man| material.count(**man) == 1;
        let leaders = match pawn_groups {
            0 => men.iter().filter(is_single).count().min(3),
            _ => material.count(men[0]),
        };
        let mut groups = vec![(0..leaders, 0)];
        for like in men[leaders..].chunk_by(|a, b| a == b) {
            let start = groups[groups.len() - 1].0.end;
            groups.push((start..start + like.len(), 0));
        }
        let is_whole = |(number, (group, _)): (usize, &(Range<usize>, u64))| {
            let men = &men[group.clone()];
            match (number, pawn_groups) {
                (0, 0) => men.iter().all(|man| is_single(&man)),
                _ => {
                    men.iter().filter(|&man| *man == men[0]).count() == material.count(men[0])
                        && (men[0].1 == Piece::Pawn) == (number < pawn_groups)
                }
            }
        };
        ensure!(groups.iter().enumerate().all(is_whole), "its men are in no valid order");
        ensure!(
            digits.iter().all(|&it| it < groups.len()) && digits.get(1) != digits.first(),
            "its groups of men are in no valid order"
        );

        let (mut size, mut others) = (1, digits.len()..);
        for digit in 0..groups.len() {
            let number = digits.iter().position(|&it| it == digit).or_else(|| others.next());
            let number = number.expect("the range has no end");
            let (group, unit) = &mut groups[number];
            *unit = size;
            size *= match (number, pawn_groups) {
                (0, 0) if leaders == 2 => KING_PAIRS,
                (0, 0) => TRIPLES.iter().sum::<usize>() as u64,
                (0, _) => pawns_behind(file, 7, leaders),
                (1, 2) => choose(PAWN_SQUARES - group.start, group.len()),
                _ => choose(64 - group.start, group.len()),
            };
        }
        Ok(Self { men, groups, pawn_groups, size })
    }

    /// The index of `board`, which must have this table's men. If `is_swapped`, the board is first flipped
    /// and its colours swapped.
    pub fn of(&self, board: &Board, is_swapped: bool) -> u64 {
        let (mut squares, mut left) = ([0; MOST_MEN], board.occupied());
        let squares = &mut squares[..self.men.len()];
        for (square, &(colour, piece)) in squares.iter_mut().zip(&self.men) {
            let men = left & board.colored_pieces(if is_swapped { !colour } else { colour }, piece);
            let found = men.next_square().expect("the board has the table's men");
            left ^= found.bitboard();
            *square = if is_swapped { found.flip_rank() } else { found } as usize;
        }
        let leaders = self.groups[0].0.end;
        let mut index = self.groups[0].1
            * match self.pawn_groups {
                0 => leading_pieces(squares, leaders) as u64,
                _ => leading_pawns(squares, leaders),
            };
        for (number, (group, unit)) in self.groups.iter().enumerate().skip(1) {
            squares[group.clone()].sort_unstable();
            let first_square = if number < self.pawn_groups { 8 } else { 0 };
            for (count, &square) in (1..).zip(&squares[group.clone()]) {
                index += unit
                    * choose(among_free(square, &squares[..group.start]) - first_square, count);
            }
        }
        index
    }
}

/// The number of `square` among those that are not `taken`.
fn among_free(square: usize, taken: &[usize]) -> usize {
    square - taken.iter().filter(|&&it| it < square).count()
}

fn mirror_if(is_needed: bool, squares: &mut [usize], mirror: fn(usize) -> usize) {
    if is_needed {
        squares.iter_mut().for_each(|square| *square = mirror(*square));
    }
}

/// Mirrors all the `squares`, and gives the digit of the first `count`, which are pawns.
fn leading_pawns(squares: &mut [usize], count: usize) -> u64 {
    squares[..count].sort_unstable_by_key(|&it| pawn_number(it));
    mirror_if(squares[count - 1] % 8 > 3, squares, |it| it ^ 7);
    let (leader, others) = squares[..count].split_last_mut().expect("there is a pawn");
    others.sort_unstable_by_key(|&it| pawn_number(it));
    let others = (1..).zip(others).map(|(count, square)| choose(pawn_number(*square), count));
    pawns_behind(*leader % 8, *leader / 8, count) + others.sum::<u64>()
}

/// Mirrors all the `squares`, and gives the digit of the first `count`, which is two or three.
fn leading_pieces(squares: &mut [usize], count: usize) -> usize {
    mirror_if(squares[0] % 8 > 3, squares, |it| it ^ 7);
    mirror_if(squares[0] / 8 > 3, squares, |it| it ^ 56);
    let on_diagonal = squares[..count].iter().take_while(|&&it| height(it) == 0).count();
    let is_above = on_diagonal < count && height(squares[on_diagonal]) > 0;
    mirror_if(is_above, squares, |it| it % 8 * 8 + it / 8);
    let [a, b, c] = [squares[0], squares[1], squares[2]];
    if count == 2 {
        return KINGS[a][b].into();
    }
    // The ranks below a square's have 7, 6, 5... squares under the diagonal.
    let below = |square: usize| {
        (0..square / 8).map(|rank| 7 - rank).sum::<usize>() + square % 8 - square / 8 - 1
    };
    let (first, second) = (a / 8, b / 8 - usize::from(on_diagonal > 1 && b > a));
    TRIPLES[..on_diagonal].iter().sum::<usize>()
        + match on_diagonal {
            0 => {
                let first = TRIANGLE.iter().take_while(|&&it| it != a).count();
                (first * 63 + among_free(b, &[a])) * 62 + among_free(c, &[a, b])
            }
            1 => (first * BELOW + below(b)) * 62 + among_free(c, &[a, b]),
            2 => (first * 7 + second) * BELOW + below(c),
            _ => (first * 7 + second) * 6 + among_free(c / 8, &[a / 8, b / 8]),
        }
}
