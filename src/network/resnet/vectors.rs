//! Moving a group of numbers into a vector, and out of one.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};

use super::GROUP;

/// The group of `floats` that begins at `first`.
#[inline(always)]
pub fn load<S: Simd>(simd: S, floats: &[f32], first: usize) -> f32x16<S> {
    f32x16::from_slice(simd, &floats[first..first + GROUP])
}

/// Adds `vector` to the group of `floats` that begins at `first`.
#[inline(always)]
pub fn add<S: Simd>(floats: &mut [f32], first: usize, vector: f32x16<S>) {
    (load(vector.simd, floats, first) + vector).store_slice(&mut floats[first..first + GROUP]);
}

/// A group of bytes, each in a lane.
#[inline(always)]
pub fn spread<S: Simd>(simd: S, bytes: &[u8]) -> u32x16<S> {
    let mut lanes = [0; GROUP];
    for (lane, &byte) in bytes[..GROUP].iter().enumerate() {
        lanes[lane] = u32::from(byte);
    }
    u32x16::from_slice(simd, &lanes)
}

/// Rounds `value`, which is from 0 to 255, to a byte. Unlike `as`, this vectorises well.
#[inline]
pub fn round(value: f32) -> u8 {
    // Adding this leaves the nearest integer in the low bits.
    (value + (1 << 23) as f32).to_bits() as u8
}
