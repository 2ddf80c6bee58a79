//! Products of matrices of floats.

use bytemuck::cast_slice;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};

use crate::train::lanes::{LANES, Lanes};

/// The rows of a product are a multiple of this.
pub const ROWS: usize = 8;

/// Writes the transpose of a `matrix` that has so many `columns`.
pub fn transpose_into(matrix: &[f32], columns: usize, out: &mut [f32]) {
    let height = matrix.len() / columns;
    for (row, values) in matrix.chunks_exact(columns).enumerate() {
        values.iter().enumerate().for_each(|(column, &it)| out[column * height + row] = it);
    }
}

/// Some rows of vectors, each `stride` vectors after the one before.
#[derive(Clone, Copy)]
pub struct Rows<T> {
    pub lanes: T,
    pub stride: usize,
}

/// A product of two matrices, which has `rows` of `width` vectors. Each is a sum of `depth` terms.
#[derive(Clone, Copy)]
pub struct Product<'a> {
    pub left: Rows<&'a [Lanes]>,
    pub right: Rows<&'a [Lanes]>,
    pub rows: usize,
    pub depth: usize,
    pub width: usize,
}

impl Product<'_> {
    /// Writes `left` times `right`.
    pub fn write(self, out: Rows<&mut [Lanes]>) {
        dispatch!(Level::new(), simd => self.by_registers::<_, false>(simd, out));
    }

    /// Adds the transpose of `left` times `right`.
    pub fn add_transposed(self, out: Rows<&mut [Lanes]>) {
        dispatch!(Level::new(), simd => self.by_registers::<_, true>(simd, out));
    }

    /// Works on the largest block whose sums stay in registers.
    #[inline(always)]
    fn by_registers<S: Simd, const TRANSPOSED: bool>(self, simd: S, out: Rows<&mut [Lanes]>) {
        match self.width {
            _ if size_of::<S::f32s>() < size_of::<Lanes>() => {
                self.by_blocks::<S, TRANSPOSED, 4, 1>(simd, out)
            }
            width if width % 3 == 0 => self.by_blocks::<S, TRANSPOSED, ROWS, 3>(simd, out),
            width if width % 2 == 0 => self.by_blocks::<S, TRANSPOSED, ROWS, 2>(simd, out),
            _ => self.by_blocks::<S, TRANSPOSED, ROWS, 1>(simd, out),
        }
    }

    #[inline(always)]
    fn by_blocks<S: Simd, const TRANSPOSED: bool, const R: usize, const W: usize>(
        self,
        simd: S,
        out: Rows<&mut [Lanes]>,
    ) {
        for top in (0..self.rows).step_by(R) {
            for first in (0..self.width).step_by(W) {
                let sums = self.block::<S, TRANSPOSED, R, W>(simd, top, first);
                for (row, sums) in sums.iter().enumerate() {
                    let places = &mut out.lanes[(top + row) * out.stride + first..][..W];
                    for (index, &sum) in sums.iter().enumerate() {
                        places[index].store(if TRANSPOSED {
                            sum + places[index].load(simd)
                        } else {
                            sum
                        });
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn block<S: Simd, const TRANSPOSED: bool, const R: usize, const W: usize>(
        self,
        simd: S,
        top: usize,
        first: usize,
    ) -> [[f32x16<S>; W]; R] {
        let (left, stride): (&[f32], _) = (cast_slice(self.left.lanes), self.left.stride * LANES);
        let (mut sums, mut rows) = ([[f32x16::splat(simd, 0.0); W]; R], [left; R]);
        if !TRANSPOSED {
            for (index, row) in rows.iter_mut().enumerate() {
                *row = &left[(top + index) * stride..][..self.depth];
            }
        }
        for term in 0..self.depth {
            let right = &self.right.lanes[term * self.right.stride + first..][..W];
            let column = if TRANSPOSED { &left[term * stride + top..][..R] } else { left };
            for (row, sums) in sums.iter_mut().enumerate() {
                let factor = if TRANSPOSED { column[row] } else { rows[row][term] };
                for (index, sum) in sums.iter_mut().enumerate() {
                    *sum = right[index].load(simd).mul_add(factor, *sum);
                }
            }
        }
        sums
    }
}
