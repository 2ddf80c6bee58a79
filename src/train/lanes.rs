//! Floats, as the trainers keep them for vector instructions.

use bytemuck::{Pod, Zeroable};
use fearless_simd::f32x16;
use fearless_simd::prelude::*;

/// The floats that are worked on together.
pub const LANES: usize = 16;

/// That many floats, in one cache line.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Lanes(pub [f32; LANES]);

impl Lanes {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> f32x16<S> {
        f32x16::from_slice(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, vector: f32x16<S>) {
        vector.store_slice(&mut self.0);
    }

    /// Adds `vector`, `times` over.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, vector: f32x16<S>, times: f32) {
        self.store(vector.mul_add(times, self.load(vector.simd)));
    }
}
