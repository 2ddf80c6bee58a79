//! A cell's four patterns together: what they threaten, what they are worth, and how urgent they are.

use std::sync::LazyLock;

use super::move_weights::WEIGHTS as MOVE_WEIGHTS;
use super::patterns::{PATTERNS, Pattern};
use super::weights::WEIGHTS;
use crate::traits::{LANES, Term};

/// A weight for each pattern, and then one for each two that cross, by the greater and the lesser.
/// A table has these for the side to move, and then for the other.
const ROWS: usize = 1 + PATTERNS;
pub const SHAPES: Term = Term::new("shapes", 0, [2 * ROWS, PATTERNS]);

/// One side's patterns through a cell, at four bits for each direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shape(u16);

/// The most that a stone on a cell would threaten.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    #[default]
    None,
    /// Two open threes.
    Fork,
    Four,
    /// A four, and an open three.
    FourThree,
    /// Two ways to make five: an open four, or two fours.
    Unstoppable,
    Five,
}

/// What a shape means.
#[derive(Clone, Copy, Debug, Default)]
pub struct Meaning {
    /// The same for all shapes that differ only in their directions.
    kind: u16,
    /// The log-odds, in tenths, that its side should play there, and that the other should.
    pub logit: [i8; 2],
    pub threat: Threat,
}

/// The meaning of every shape.
#[derive(Debug)]
pub struct Meanings {
    by_shape: Box<[Meaning; 1 << 16]>,
    by_kind: Box<[Worth; KINDS]>,
}

/// More than there are kinds of shape.
const KINDS: usize = 1 << 11;

/// What shapes add to the sums of the evaluation, if their side is to move and if not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct Worth(pub [i16; 2 * LANES]);

impl Worth {
    /// Takes `old` away and adds `new`. It works on copies, which the compiler keeps in vectors.
    #[inline(always)]
    pub fn exchange(&mut self, old: &Self, new: &Self) {
        let (mut sums, old, new) = (self.0, old.0, new.0);
        for lane in 0..2 * LANES {
            sums[lane] = sums[lane].wrapping_add(new[lane]).wrapping_sub(old[lane]);
        }
        self.0 = sums;
    }
}

impl Shape {
    /// The pattern in one direction, as a number.
    #[inline(always)]
    pub fn pattern(self, direction: usize) -> usize {
        usize::from(self.0 >> (4 * direction) & 15)
    }

    /// The same shape, but for one direction.
    #[inline(always)]
    pub fn with(self, direction: usize, pattern: Pattern) -> Self {
        Self(self.0 & !(15 << (4 * direction)) | (pattern as u16) << (4 * direction))
    }

    /// In how many directions the pattern is `least` or more.
    #[inline(always)]
    pub fn count(self, least: Pattern) -> usize {
        (0..4).filter(|&direction| self.pattern(direction) >= least as usize).count()
    }

    /// Calls `count` with the index in `SHAPES` of each weight that the shape earns. Lone stones earn
    /// nothing, and an open line is what the others are measured against.
    pub fn features(self, is_to_move: bool, mut count: impl FnMut(usize)) {
        let first_row = if is_to_move { 0 } else { ROWS };
        let mut patterns = [0, 1, 2, 3].map(|direction| self.pattern(direction));
        patterns.sort_unstable();
        for (index, &pattern) in patterns.iter().enumerate() {
            if pattern >= Pattern::Two as usize {
                count(SHAPES.at(first_row, pattern));
                let lesser = patterns[..index].iter().filter(|&&p| p != Pattern::OpenOne as usize);
                lesser.for_each(|&lesser| count(SHAPES.at(first_row + 1 + pattern, lesser)));
            }
        }
    }

    fn worth(self) -> Worth {
        let mut worth = Worth::default();
        for (sums, is_to_move) in worth.0.chunks_mut(LANES).zip([true, false]) {
            let add = |index| {
                sums.iter_mut()
                    .zip(&WEIGHTS[LANES * index..])
                    .for_each(|(sum, weight)| *sum += weight)
            };
            self.features(is_to_move, add);
        }
        worth
    }

    fn meaning(self, kind: u16) -> Meaning {
        let logit = |is_to_move| {
            let mut sum = 0;
            self.features(is_to_move, |index| sum += i32::from(MOVE_WEIGHTS[index]));
            (sum / 10).clamp(-127, 127) as i8
        };
        let threat = match (self.count(Pattern::Four), self.count(Pattern::OpenThree)) {
            _ if self.count(Pattern::Five) > 0 => Threat::Five,
            (fours, _) if fours + self.count(Pattern::OpenFour) > 1 => Threat::Unstoppable,
            (1, 2..) => Threat::FourThree,
            (1, _) => Threat::Four,
            (_, 2..) => Threat::Fork,
            _ => Threat::None,
        };
        Meaning { kind, logit: [true, false].map(logit), threat }
    }
}

impl Meanings {
    pub fn get() -> &'static Self {
        static TABLE: LazyLock<Meanings> = LazyLock::new(|| {
            let (mut by_shape, mut by_kind) = (vec![Meaning::default(); 1 << 16], Vec::new());
            // The order of the directions does not matter, and falling order has the least code.
            for shape in (0..=u16::MAX).map(Shape) {
                let mut patterns = [0, 1, 2, 3].map(|direction| shape.pattern(direction));
                patterns.sort_unstable();
                let least = patterns.iter().fold(0, |code, pattern| code << 4 | pattern);
                if least < shape.0.into() {
                    by_shape[usize::from(shape.0)] = by_shape[least];
                } else if patterns[3] < PATTERNS {
                    by_shape[least] = shape.meaning(by_kind.len() as u16);
                    by_kind.push(shape.worth());
                }
            }
            by_kind.resize(KINDS, Worth::default());
            let fits = "it has that length";
            Meanings {
                by_shape: by_shape.try_into().expect(fits),
                by_kind: by_kind.try_into().expect(fits),
            }
        });
        &TABLE
    }

    #[inline(always)]
    pub fn of(&self, shape: Shape) -> Meaning {
        self.by_shape[usize::from(shape.0)]
    }

    #[inline(always)]
    pub fn worth(&self, meaning: Meaning) -> &Worth {
        &self.by_kind[usize::from(meaning.kind) % KINDS]
    }
}
