//! A small residual network over the cells of a board of any size, for MCTS.
//!
//! A stem is followed by pre-activation blocks of two 3x3 convolutions, each with a bias from global
//! pooling, as in KataGo, and one from pooling over each cell's region. One head gives [outputs] for
//! each cell, and another for the whole board.
//! Convolutions are in eight-bit integers. The rest is in floats, by single IEEE operations in a
//! fixed order, so every processor gets the same bits.

mod bearings;
mod convolution;
pub mod dot;
mod file;
mod inference;
pub mod outputs;
mod padded;
pub mod pooling;
#[cfg(test)]
mod tests;
pub mod vectors;
mod winograd;

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};

use super::Origin;
use crate::game::{PLANE_ONE, PLANES};

pub use bearings::Bearings;
pub use convolution::Convolution;
pub use inference::Inference;
pub use padded::Padded;

/// Channels come in groups of this many.
pub const GROUP: usize = 16;
/// The cells that a convolution reads.
pub const TAPS: usize = 9;
/// The greatest activation, in its seven bits.
pub const MOST_ACTIVE: u8 = 127;
/// `MOST_ACTIVE` as a real value. ReLU is clipped there.
pub const CEILING: f32 = MOST_ACTIVE as f32 / PLANE_ONE as f32;
/// Pooling gives three values per channel: the mean, the mean scaled by board size, and the maximum.
pub const POOLS: usize = 3;
/// The hidden units of the global head.
pub const HIDDEN: usize = 64;
const MOST_BLOCKS: usize = 20;
const MOST_CHANNELS: usize = 256;

/// The size of a network, written `6x48`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub blocks: usize,
    pub channels: usize,
}

impl Shape {
    /// The inputs and the outputs of each convolution: the stem, two for each block, and the head.
    pub fn convolutions(self) -> Vec<[usize; 2]> {
        let trunk = vec![[self.channels; 2]; 2 * self.blocks];
        [vec![[PLANES, self.channels]], trunk, vec![[self.channels, GROUP]]].concat()
    }

    /// The inputs and outputs of each dense layer: one for each block's pooling, two for the global head.
    pub fn dense_layers(self) -> Vec<[usize; 2]> {
        let pools = vec![[POOLS * self.channels, self.channels]; self.blocks];
        [pools, vec![[POOLS * self.channels, HIDDEN], [HIDDEN, GROUP]]].concat()
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.blocks, self.channels)
    }
}

impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let read = |(blocks, channels): (&str, &str)| {
            let (blocks, channels): (usize, usize) = (blocks.parse().ok()?, channels.parse().ok()?);
            let fits =
                (1..=MOST_BLOCKS).contains(&blocks) && (1..=MOST_CHANNELS).contains(&channels);
            (fits && channels.is_multiple_of(GROUP)).then_some(Self { blocks, channels })
        };
        text.split_once('x').and_then(read).with_context(|| {
            format!("expected up to {MOST_BLOCKS} blocks by a multiple of {GROUP} channels up to {MOST_CHANNELS}, such as 6x48")
        })
    }
}

/// A layer in floats.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// A row of outputs for each input. A convolution repeats that for each tap, in reading order.
    pub weights: Vec<f32>,
    pub bias: Vec<f32>,
}

impl Layer {
    /// A layer of the same size, filled with zeros.
    pub fn blank(&self) -> Self {
        Self { weights: vec![0.0; self.weights.len()], bias: vec![0.0; self.bias.len()] }
    }

    /// The outputs of a dense layer.
    pub fn apply(&self, inputs: &[f32]) -> Vec<f32> {
        let mut outputs = self.bias.clone();
        dispatch!(Level::new(), simd => {
            for (group, outputs) in outputs.as_chunks_mut::<GROUP>().0.iter_mut().enumerate() {
                let mut sums = f32x16::from_slice(simd, outputs);
                for (index, &input) in inputs.iter().enumerate() {
                    let weights = &self.weights[index * self.bias.len() + group * GROUP..][..GROUP];
                    sums += f32x16::from_slice(simd, weights) * input;
                }
                sums.store_slice(outputs);
            }
        });
        outputs
    }
}

/// Clipped ReLU.
#[inline]
pub fn activate(value: f32) -> f32 {
    // Unlike `max` and `min`, each of these is one instruction.
    let value = if value > 0.0 { value } else { 0.0 };
    if value < CEILING { value } else { CEILING }
}

/// What a mean is multiplied by, to tell the network the size of a board of `cells`.
pub fn size_factor(cells: usize) -> f32 {
    ((cells as f32).sqrt() - 14.0) / 8.0
}

/// A network's weights, in the order of its [`Shape`].
#[derive(Clone, Debug, PartialEq)]
pub struct Resnet {
    pub origin: Origin,
    pub shape: Shape,
    pub convolutions: Vec<Convolution>,
    pub dense_layers: Vec<Layer>,
    /// For each block, the layer from a region's pools to its bias. Empty in a game without regions.
    pub regional: Vec<Convolution>,
    pub bearings: Option<Bearings>,
}
