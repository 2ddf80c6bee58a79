//! A convolution's inputs: some bytes for each cell of a board, with a margin around it.

use crate::game::PlaneSet;

#[derive(Clone)]
pub struct Padded {
    pub channels: usize,
    /// The cells in a padded row. One margin cell serves as this row's right and the next row's left.
    pub stride: usize,
    /// For each cell, the offset of the first byte of its 3x3 neighbourhood.
    pub(super) corners: Vec<usize>,
    pub bytes: Vec<u8>,
}

impl Padded {
    pub fn new(geometry: PlaneSet, channels: usize, margin: u8) -> Self {
        let (stride, corner) =
            (geometry.width + 1, |cell| channels * (cell + cell / geometry.width));
        Self {
            channels,
            stride,
            corners: (0..geometry.cells()).map(corner).collect(),
            // The four spare cells let the trainer cut the board into equal quarters.
            bytes: vec![margin; (stride * (geometry.height + 2) + 1 + 4) * channels],
        }
    }

    /// Resizes for a one-row convolution, which reads three cells' bytes at each of `count` places.
    pub fn resize_to_triples(&mut self, count: usize) {
        self.corners.clear();
        self.corners.extend((0..count).map(|place| 3 * self.channels * place));
        self.bytes.resize(3 * self.channels * count, 0);
    }

    pub fn cells(&self) -> usize {
        self.corners.len()
    }

    /// The bytes of a cell.
    #[inline]
    pub fn cell(&self, cell: usize) -> &[u8] {
        &self.bytes[self.corners[cell] + (self.stride + 1) * self.channels..][..self.channels]
    }

    /// Sets each byte of the board to `convert(index, values[index])`.
    pub fn fill<T: Copy>(&mut self, values: &[T], convert: impl Fn(usize, T) -> u8) {
        let length = (self.stride - 1) * self.channels;
        for (row, values) in values.chunks_exact(length).enumerate() {
            let first = ((row + 1) * self.stride + 1) * self.channels;
            let bytes = &mut self.bytes[first..][..length];
            for (index, byte) in bytes.iter_mut().enumerate() {
                *byte = convert(row * length + index, values[index]);
            }
        }
    }
}
