//! 3x3 convolutions and their gradients, by Winograd's F(5x5, 3x3).
//!
//! A board is cut into tiles of 5x5 outputs. Each tile's 7x7 inputs, and each filter, are turned into
//! 49 *terms*. The convolution is then one product of matrices for each term, which takes a quarter
//! of the multiplications. See Lavin and Gray, "Fast Algorithms for Convolutional Neural Networks".

use bytemuck::pod_collect_to_vec;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};

use super::matrix::{Product, ROWS, Rows};
use crate::network::resnet::{Layer, TAPS};
use crate::train::lanes::{LANES, Lanes};

const TILE: usize = 5;
const SIDE: usize = TILE + 2;
const TERMS: usize = SIDE * SIDE;
/// Where the polynomials of Toom-Cook multiplication are evaluated, beside infinity.
const POINTS: [f32; SIDE - 1] = [0.0, 1.0, -1.0, 2.0, -2.0, 0.5];

/// Row `n` has the coefficients of the polynomial whose roots are all the points but the nth.
const INPUTS: [[f32; SIDE]; SIDE] = {
    let (mut matrix, mut index) = ([[0.0; SIDE]; SIDE], 0);
    while index < SIDE * SIDE {
        let (row, root) = (&mut matrix[index / SIDE], index % SIDE);
        row[0] = if root == 0 { 1.0 } else { row[0] };
        let mut power = if root == index / SIDE || root == SIDE - 1 { 0 } else { SIDE };
        while power > 0 {
            power -= 1;
            row[power] = if power > 0 { row[power - 1] } else { 0.0 } - POINTS[root] * row[power];
        }
        index += 1;
    }
    matrix
};
const FILTERS: [[f32; 3]; SIDE] = powers(true);
const OUTPUTS: [[f32; TILE]; SIDE] = powers(false);

/// The powers of each point. If `scaled`, they are divided by its polynomial's value there.
const fn powers<const N: usize>(scaled: bool) -> [[f32; N]; SIDE] {
    let (mut matrix, mut row) = ([[0.0; N]; SIDE], 0);
    while row < POINTS.len() {
        let (mut value, mut index) = (1.0, 0);
        while scaled && index < POINTS.len() {
            value /= if index == row { 1.0 } else { POINTS[row] - POINTS[index] };
            index += 1;
        }
        index = 0;
        while index < N {
            (matrix[row][index], value, index) = (value, value * POINTS[row], index + 1);
        }
        row += 1;
    }
    matrix[SIDE - 1][N - 1] = 1.0;
    matrix
}

const fn transposed<const N: usize>(matrix: [[f32; N]; SIDE]) -> [[f32; SIDE]; N] {
    let (mut result, mut index) = ([[0.0; SIDE]; N], 0);
    while index < N * SIDE {
        result[index % N][index / N] = matrix[index / N][index % N];
        index += 1;
    }
    result
}

/// A batch of boards. A tensor has some vectors for each cell of each.
#[derive(Clone, Copy)]
pub struct Boards {
    pub count: usize,
    pub width: usize,
    pub height: usize,
}

/// A filter is transformed as one tile.
const FILTER: Boards = Boards { count: 1, width: 3, height: 3 };

impl Boards {
    pub fn cells(self) -> usize {
        self.count * self.width * self.height
    }

    pub fn tiles(self) -> usize {
        self.count * self.width.div_ceil(TILE) * self.height.div_ceil(TILE)
    }

    /// The cell at a row and a column of the square that begins `margin` before a tile, if it is on the board.
    #[inline(always)]
    fn square(self, tile: usize, margin: usize) -> impl Fn(usize, usize) -> Option<usize> {
        let (across, down) = (self.width.div_ceil(TILE), self.height.div_ceil(TILE));
        let (board, top, left) =
            (tile / across / down, tile / across % down * TILE, tile % across * TILE);
        #[inline(always)]
        move |y, x| {
            let (y, x) = ((top + y).wrapping_sub(margin), (left + x).wrapping_sub(margin));
            if y < self.height && x < self.width {
                Some((board * self.height + y) * self.width + x)
            } else {
                None
            }
        }
    }

    /// The rows of a matrix of terms.
    fn rows(self) -> usize {
        self.tiles().next_multiple_of(ROWS)
    }
}

/// `matrix` times `vector`. The matrix is a constant, so its zeros and ones cost nothing.
#[inline(always)]
fn times<S: Simd, const N: usize, const M: usize>(
    matrix: &[[f32; N]; M],
    vector: &[f32x16<S>; N],
) -> [f32x16<S>; M] {
    let mut sums = [f32x16::splat(vector[0].simd, -0.0); M];
    for (row, sum) in sums.iter_mut().enumerate() {
        for (column, value) in vector.iter().enumerate() {
            if matrix[row][column] != 0.0 {
                *sum = value.mul_add(matrix[row][column], *sum);
            }
        }
    }
    sums
}

/// Writes the terms of each tile of `tensor`: `matrix` times its rows, and then its columns.
#[inline(always)]
fn to_terms<S: Simd, const N: usize>(
    simd: S,
    matrix: &[[f32; N]; SIDE],
    boards: Boards,
    tensor: &[Lanes],
    terms: &mut [Lanes],
) {
    let (width, zero) = (tensor.len() / boards.cells(), f32x16::splat(simd, 0.0));
    let mut columns = [[zero; N]; SIDE];
    for (tile, terms) in terms.chunks_exact_mut(TERMS * width).take(boards.tiles()).enumerate() {
        let cell = boards.square(tile, usize::from(N == SIDE));
        for vector in 0..width {
            #[expect(clippy::needless_range_loop, reason = "it is the inner index")]
            for y in 0..N {
                let mut row = [zero; N];
                for (x, value) in row.iter_mut().enumerate() {
                    if let Some(cell) = cell(y, x) {
                        *value = tensor[cell * width + vector].load(simd);
                    }
                }
                for (x, &value) in times(matrix, &row).iter().enumerate() {
                    columns[x][y] = value;
                }
            }
            for (x, column) in columns.iter().enumerate() {
                for (y, &value) in times(matrix, column).iter().enumerate() {
                    terms[(x * SIDE + y) * width + vector].store(value);
                }
            }
        }
    }
}

/// The transpose of [`to_terms`], which is added to `tensor`.
#[inline(always)]
fn add_terms<S: Simd, const N: usize>(
    simd: S,
    matrix: &[[f32; SIDE]; N],
    boards: Boards,
    terms: &[Lanes],
    tensor: &mut [Lanes],
) {
    let (width, zero) = (tensor.len() / boards.cells(), f32x16::splat(simd, 0.0));
    let mut rows = [[zero; SIDE]; N];
    for (tile, terms) in terms.chunks_exact(TERMS * width).take(boards.tiles()).enumerate() {
        let cell = boards.square(tile, 0);
        for vector in 0..width {
            for x in 0..SIDE {
                let mut column = [zero; SIDE];
                for (y, value) in column.iter_mut().enumerate() {
                    *value = terms[(x * SIDE + y) * width + vector].load(simd);
                }
                for (y, &value) in times(matrix, &column).iter().enumerate() {
                    rows[y][x] = value;
                }
            }
            for (y, row) in rows.iter().enumerate() {
                for (x, &value) in times(matrix, row).iter().enumerate() {
                    if let Some(cell) = cell(y, x) {
                        tensor[cell * width + vector].add(value, 1.0);
                    }
                }
            }
        }
    }
}

/// A convolution's weights, or their gradient: for each term, a row of outputs for each input.
#[derive(Clone, Default)]
pub struct Filter(Vec<Lanes>);

impl Filter {
    /// Makes it that of these weights, which are as in a [`Layer`].
    pub fn set(&mut self, weights: &[f32]) {
        let weights: Vec<Lanes> = pod_collect_to_vec(weights);
        self.0.resize(weights.len() / TAPS * TERMS, Lanes::default());
        dispatch!(Level::new(), simd => to_terms(simd, &FILTERS, FILTER, &weights, &mut self.0));
    }

    /// Makes it the one that takes slopes from the outputs of `layer` back to its inputs.
    pub fn set_reversed(&mut self, layer: &Layer) {
        let (outputs, mut weights) = (layer.bias.len(), Vec::with_capacity(layer.weights.len()));
        for tap in layer.weights.rchunks_exact(layer.weights.len() / TAPS) {
            (0..outputs).for_each(|output| weights.extend(tap[output..].iter().step_by(outputs)));
        }
        self.set(&weights);
    }

    /// Moves this gradient to `slopes`, which are those of the weights.
    pub fn drain_into(&mut self, slopes: &mut [Lanes]) {
        dispatch!(Level::new(), simd => add_terms(simd, &const { transposed(FILTERS) }, FILTER, &self.0, slopes));
        self.0.clear();
    }
}

/// Room for the terms of a batch.
#[derive(Default)]
pub struct Winograd {
    inputs: Vec<Lanes>,
    outputs: Vec<Lanes>,
}

impl Winograd {
    /// Transforms `inputs`, and returns the vectors for a cell of those and of `outputs`.
    fn begin(&mut self, boards: Boards, inputs: &[Lanes], outputs: &[Lanes]) -> [usize; 2] {
        let widths = [inputs.len(), outputs.len()].map(|it| it / boards.cells());
        for (terms, width) in [&mut self.inputs, &mut self.outputs].into_iter().zip(widths) {
            terms.resize(terms.len().max(boards.rows() * TERMS * width), Lanes::default());
        }
        dispatch!(Level::new(), simd => to_terms(simd, &INPUTS, boards, inputs, &mut self.inputs));
        widths
    }

    /// Adds the convolution of `inputs` to `outputs`.
    pub fn convolve(
        &mut self,
        boards: Boards,
        inputs: &[Lanes],
        filter: &Filter,
        outputs: &mut [Lanes],
    ) {
        let [from, to] = self.begin(boards, inputs, outputs);
        for (term, weights) in filter.0.chunks_exact(from * LANES * to).enumerate() {
            let left = Rows { lanes: &self.inputs[term * from..], stride: TERMS * from };
            let right = Rows { lanes: weights, stride: to };
            Product { left, right, rows: boards.rows(), depth: from * LANES, width: to }
                .write(Rows { lanes: &mut self.outputs[term * to..], stride: TERMS * to });
        }
        dispatch!(Level::new(), simd => add_terms(simd, &const { transposed(OUTPUTS) }, boards, &self.outputs, outputs));
    }

    /// Adds to the `gradient` of a filter that had these `inputs`, given the `slopes` of its outputs.
    pub fn accumulate(
        &mut self,
        boards: Boards,
        inputs: &[Lanes],
        slopes: &[Lanes],
        gradient: &mut Filter,
    ) {
        let [from, to] = self.begin(boards, inputs, slopes);
        dispatch!(Level::new(), simd => to_terms(simd, &OUTPUTS, boards, slopes, &mut self.outputs));
        gradient.0.resize(TERMS * from * LANES * to, Lanes::default());
        for (term, sums) in gradient.0.chunks_exact_mut(from * LANES * to).enumerate() {
            let left = Rows { lanes: &self.inputs[term * from..], stride: TERMS * from };
            let right = Rows { lanes: &self.outputs[term * to..], stride: TERMS * to };
            Product { left, right, rows: from * LANES, depth: boards.tiles(), width: to }
                .add_transposed(Rows { lanes: sums, stride: to });
        }
    }
}
