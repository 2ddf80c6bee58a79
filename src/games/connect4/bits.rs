//! Bitboards with a byte for each column, the bottom cell in its lowest bit.
//!
//! At most seven rows are used, so a spare bit keeps rows from wrapping between columns. The
//! fixed stride makes every shift a constant on every board size, and a mirror image a byte swap.

use std::fmt::Debug;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

/// An integer wide enough for a board: `u64` for up to seven columns, else `u128`.
pub trait Bits:
    Copy
    + Ord
    + Debug
    + Send
    + Sync
    + 'static
    + From<u8>
    + Into<u128>
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// The most columns that this type is used for.
    const COLUMNS: u32;
    /// No cells.
    const EMPTY: Self;
    /// The bottom cell of every column.
    const BOTTOM: Self;
    /// The first, third, fifth and seventh cell of every column.
    const ODD_ROWS: Self;

    /// The number of cells.
    fn count(self) -> u32;

    /// The index of the lowest cell.
    fn first(self) -> u32;

    /// The mirror image on a board of this many columns.
    fn mirrored(self, width: u32) -> Self;

    /// Whether there is a cell.
    fn any(self) -> bool {
        self != Self::EMPTY
    }

    /// The cell with this index.
    fn cell(index: u32) -> Self {
        Self::from(1) << index
    }

    /// The column with this number, from zero.
    fn column(x: u32) -> Self {
        Self::from(0xff) << (8 * x)
    }

    /// All cells but the lowest. There must be one.
    fn without_first(self) -> Self {
        self & (self - Self::from(1))
    }

    /// Calls `visit` with the index of each cell.
    #[inline(always)]
    fn for_each(mut self, mut visit: impl FnMut(u32)) {
        while self.any() {
            visit(self.first());
            self = self.without_first();
        }
    }

    /// The first cell of each row of four in the direction `step`.
    fn fours(self, step: u32) -> Self {
        let pairs = self & (self >> step);
        pairs & (pairs >> (2 * step))
    }

    /// In each column, the lowest of these cells and all below it, or else the whole column.
    fn up_to_lowest(self) -> Self {
        let capped = self | Self::BOTTOM << 7;
        capped ^ (capped - Self::BOTTOM)
    }

    /// The lowest row that has a cell.
    fn lowest_row(self) -> Option<u32> {
        let wide: u128 = self.into();
        let mut folded = wide as u64 | (wide >> 64) as u64;
        for shift in [32, 16, 8] {
            folded |= folded >> shift;
        }
        (folded != 0).then_some(folded.trailing_zeros())
    }

    /// Whether four cells are in a row.
    fn has_four(self) -> bool {
        (self.fours(1) | self.fours(7) | self.fours(8) | self.fours(9)).any()
    }

    /// The cells that would complete a four, occupied and off-board ones included.
    fn completions(self) -> Self {
        let along = |step: u32| {
            let (left, right) = (self << step, self >> step);
            let (two_left, two_right) = (left & (left << step), right & (right >> step));
            (two_left & (right | (self << (3 * step))))
                | (two_right & (left | (self >> (3 * step))))
        };
        // Columns could take a shortcut, but four identical computations become the lanes of one vector.
        along(1) | along(7) | along(8) | along(9)
    }
}

macro_rules! impl_bits {
    ($word:ty, $columns:expr) => {
        impl Bits for $word {
            const COLUMNS: u32 = $columns;
            const EMPTY: Self = 0;
            const BOTTOM: Self = Self::MAX / 0xff;
            const ODD_ROWS: Self = Self::BOTTOM * 0x55;

            fn count(self) -> u32 {
                self.count_ones()
            }

            fn first(self) -> u32 {
                self.trailing_zeros()
            }

            fn mirrored(self, width: u32) -> Self {
                self.swap_bytes() >> (Self::BITS - 8 * width)
            }
        }
    };
}

impl_bits!(u64, 7);
impl_bits!(u128, 9);
