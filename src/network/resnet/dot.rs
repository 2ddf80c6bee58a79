//! Dot products of bytes, on whatever vector instructions there are.

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i16x16, i32x16, u32x8};

use super::GROUP;

/// Four weights for each output of a group.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Quad(pub [[i8; 4]; GROUP]);

/// Whether [`add_products`] is one instruction.
#[inline(always)]
pub fn has_vnni<S: Simd>(_: S) -> bool {
    size_of::<S::f32s>() == size_of::<Quad>()
}

/// A token that proves the processor has AVX-VNNI: AVX-512's dot product of bytes, on AVX2's vectors. Intel's
/// desktop and laptop processors have had it since 2021. `fearless_simd` has no level for it.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy)]
pub struct AvxVnni(fearless_simd::Avx2);

#[cfg(target_arch = "x86_64")]
impl AvxVnni {
    /// `None` also if `level` is AVX-512, which is faster still.
    pub fn detect(level: fearless_simd::Level) -> Option<Self> {
        let is_best = level.as_avx512().is_none() && is_x86_feature_detected!("avxvnni");
        level.as_avx2().filter(|_| is_best).map(Self)
    }

    /// Runs `work`, compiled for these instructions.
    pub fn run(self, work: impl FnOnce(fearless_simd::Avx2)) {
        #[target_feature(
            enable = "avx2,bmi1,bmi2,cmpxchg16b,f16c,fma,lzcnt,movbe,popcnt,xsave,avxvnni"
        )]
        fn enabled(work: impl FnOnce()) {
            work();
        }
        // SAFETY: the `Avx2` token proves all those features but the last, which `detect` saw.
        unsafe {
            enabled(
                #[inline(always)]
                || work(self.0),
            )
        }
    }

    /// [`add_products`], in half the instructions that AVX2 needs.
    #[inline(always)]
    pub fn add_products<S: Simd>(self, sums: i32x16<S>, four: u32, quad: &Quad) -> i32x16<S> {
        use std::arch::x86_64::{__m256i, _mm256_dpbusd_avx_epi32};

        use bytemuck::cast;
        let (old, weights): ([__m256i; 2], [__m256i; 2]) =
            (cast::<[i32; 16], _>(sums.into()), cast(*quad));
        let four = cast([four; 8]);
        // SAFETY: the token proves that the processor has the instruction.
        let new = unsafe {
            [
                _mm256_dpbusd_avx_epi32(old[0], four, weights[0]),
                _mm256_dpbusd_avx_epi32(old[1], four, weights[1]),
            ]
        };
        cast::<_, [i32; 16]>(new).simd_into(sums.simd)
    }
}

/// Adds to `sums` the dot product of `four` seven-bit inputs with each output's weights.
#[inline(always)]
pub fn add_products<S: Simd>(sums: i32x16<S>, four: u32, quad: &Quad) -> i32x16<S> {
    let simd = sums.simd;
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = simd.level().as_avx512() {
        use std::arch::x86_64::{_mm512_dpbusd_epi32, _mm512_set1_epi32};

        use bytemuck::cast;
        fearless_simd::kernel!(
            #[inline]
            fn dpbusd(avx512: Avx512, sums: [i32; 16], four: i32, quad: Quad) -> [i32; 16] {
                cast(_mm512_dpbusd_epi32(cast(sums), _mm512_set1_epi32(four), cast(quad)))
            }
        );
        return dpbusd(avx512, sums.into(), four as i32, *quad).simd_into(simd);
    }
    sums + widen(half_products(simd, four, quad))
}

/// The dot products of [`add_products`] in 16 bits, each as two partial sums.
#[inline(always)]
pub fn half_products<S: Simd>(simd: S, four: u32, quad: &Quad) -> [i16x16<S>; 2] {
    let [low, high]: &[[i16; 16]; 2] = bytemuck::cast_ref(quad);
    let four = u32x8::splat(simd, four).bitcast();
    [
        multiply_pairs(simd, four, i16x16::from_slice(simd, low)),
        multiply_pairs(simd, four, i16x16::from_slice(simd, high)),
    ]
}

/// Adds each pair of partial sums, widening to 32 bits.
#[inline(always)]
pub fn widen<S: Simd>([low, high]: [i16x16<S>; 2]) -> i32x16<S> {
    let ones = i16x16::splat(low.simd, 1);
    low.pairwise_dot_product(ones).combine(high.pairwise_dot_product(ones))
}

/// A block of sums, in floats. Taking it by value lets it stay in registers until here.
#[inline(always)]
pub fn to_floats<S: Simd, const R: usize, const G: usize>(
    sums: [[i32x16<S>; G]; R],
) -> [[f32x16<S>; G]; R] {
    let mut floats = [[f32x16::splat(sums[0][0].simd, 0.0); G]; R];
    for (row, floats) in floats.iter_mut().enumerate() {
        for (group, float) in floats.iter_mut().enumerate() {
            *float = sums[row][group].to_float();
        }
    }
    floats
}

/// In each lane, the two bytes of `inputs` times the two signed bytes of `factors`, summed.
#[inline(always)]
fn multiply_pairs<S: Simd>(simd: S, inputs: i16x16<S>, factors: i16x16<S>) -> i16x16<S> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        use std::arch::x86_64::_mm256_maddubs_epi16;

        use bytemuck::cast;
        fearless_simd::kernel!(
            #[inline]
            fn maddubs(avx2: Avx2, inputs: [i16; 16], factors: [i16; 16]) -> [i16; 16] {
                cast(_mm256_maddubs_epi16(cast(inputs), cast(factors)))
            }
        );
        return maddubs(avx2, inputs.into(), factors.into()).simd_into(simd);
    }
    let _ = simd;
    (inputs & 0xff) * (factors << 8 >> 8) + (inputs >> 8) * (factors >> 8)
}
