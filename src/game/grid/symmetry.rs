//! The turns and reflections of a board.

use serde::{Deserialize, Serialize};

/// A turn or a reflection. Its bits say whether it swaps left and right, then top and bottom, and
/// then rows and columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Symmetry(pub u8);

impl Symmetry {
    /// The one that changes nothing.
    pub const IDENTITY: Self = Self(0);

    /// Those that map a board onto itself: eight for a square, and else four.
    pub fn all(width: usize, height: usize) -> impl Iterator<Item = Self> {
        (0..if width == height { 8 } else { 4 }).map(Self)
    }

    /// Where the cell with an `index` goes.
    #[inline]
    pub fn image(self, width: usize, height: usize, index: usize) -> usize {
        let (x, y) = (index as u32 % width as u32, index as u32 / width as u32);
        let x = if self.0 & 1 == 0 { x as usize } else { width - 1 - x as usize };
        let y = if self.0 & 2 == 0 { y as usize } else { height - 1 - y as usize };
        if self.0 & 4 == 0 { y * width + x } else { x * width + y }
    }

    /// What is known of each cell, moved to the cell's image.
    pub fn apply<T: Copy>(self, width: usize, cells: &[T]) -> Vec<T> {
        let (mut images, height) = (cells.to_vec(), cells.len() / width);
        for (y, row) in cells.chunks_exact(width).enumerate() {
            let [mut place, next] =
                [0, 1 % width].map(|x| self.image(width, height, y * width + x));
            let across = next.wrapping_sub(place);
            for &cell in row {
                (images[place], place) = (cell, place.wrapping_add(across));
            }
        }
        images
    }

    /// The symmetry that undoes this one.
    pub fn inverse(self) -> Self {
        self.then(self).then(self)
    }

    /// This symmetry, followed by `next`.
    pub fn then(self, next: Self) -> Self {
        // Once rows and columns have been swapped, so have the meanings of the two flips.
        let swapped = next.0 & 4 | (next.0 & 1) << 1 | (next.0 & 2) >> 1;
        Self(self.0 ^ if self.0 & 4 == 0 { next.0 } else { swapped })
    }
}

#[test]
fn two_symmetries_in_turn_are_their_composition() {
    let cells = Vec::from_iter(0..9);
    for (first, second) in (0..64).map(|it| (Symmetry(it / 8), Symmetry(it % 8))) {
        let twice = second.apply(3, &first.apply(3, &cells));
        assert_eq!(first.then(second).apply(3, &cells), twice);
        assert_eq!(first.inverse().apply(3, &first.apply(3, &cells)), cells);
    }
}
