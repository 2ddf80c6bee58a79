//! The processor's newer instructions, chosen at run time so that a plain build is fast anywhere.

/// A token that proves the processor has POPCNT, BMI2 and AVX2, or is not an x86.
#[derive(Clone, Copy)]
pub struct Fast(());

impl Fast {
    #[inline]
    pub fn detect() -> Option<Self> {
        #[cfg(target_arch = "x86_64")]
        if !x86::is_modern() {
            return None;
        }
        Some(Self(()))
    }

    /// Runs `work`, compiled for those instructions.
    ///
    /// Only code inlined into `work` gains. So hot functions too large for the compiler to inline are marked
    /// `#[inline(always)]`, and a recursive search comes through here at each level.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: `detect` saw every feature that `modern` is compiled for.
        return unsafe { x86::modern(work) };
        #[cfg(not(target_arch = "x86_64"))]
        plain(work)
    }
}

/// Runs `work` as fast as the processor allows. On x86 that compiles it twice.
#[inline(always)]
pub fn fast<T>(work: impl FnOnce() -> T) -> T {
    match Fast::detect() {
        Some(fast) => fast.run(work),
        None => plain(work),
    }
}

/// Runs `work` as it is compiled for any processor.
#[cfg_attr(target_arch = "x86_64", cold)]
#[inline(never)]
fn plain<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Starts to load `item` into the cache.
#[inline]
pub fn prefetch<T>(item: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch has no visible effect, whatever the address, and every x86-64 processor has it.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(item.cast());
    }
    let _ = item;
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::sync::LazyLock;

    #[inline]
    pub fn is_modern() -> bool {
        static MODERN: LazyLock<bool> = LazyLock::new(|| {
            is_x86_feature_detected!("popcnt")
                && is_x86_feature_detected!("lzcnt")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("avx2")
        });
        *MODERN
    }

    #[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
    pub fn modern<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
}
