//! The processor's newer instructions, chosen at run time so that a plain build is fast anywhere.

/// Runs `work`, compiled for POPCNT, BMI2 and AVX2 if the processor has them.
///
/// Only code that is inlined into `work` gains, so the hot paths are `#[inline(always)]`, and a
/// recursive search comes through here at each level.
#[inline(always)]
pub fn fast<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if x86::is_modern() {
        // SAFETY: the processor has every feature that `modern` is compiled for.
        return unsafe { x86::modern(work) };
    }
    plain(work)
}

/// Runs `work` as it is compiled for any processor.
#[inline(never)]
pub fn plain<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Starts to load `item` into the cache.
#[inline(always)]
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

    #[inline(always)]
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
