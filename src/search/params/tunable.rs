//! Constants that become engine options in a build with the feature `tune`, for SPSA.

#[cfg(feature = "tune")]
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// A constant that can be set.
#[cfg(feature = "tune")]
pub struct Tunable {
    pub name: &'static str,
    pub range: [u64; 2],
    /// The value, shared by the whole process.
    pub value: &'static AtomicI32,
}

#[cfg(feature = "tune")]
impl Tunable {
    pub fn get(&self) -> i32 {
        self.value.load(Relaxed)
    }

    pub fn set(&self, value: u64) {
        self.value.store(value as i32, Relaxed);
    }
}

/// Makes a function of each `name = value, least..=most;`, and a list of them all, `TUNABLES`.
macro_rules! tunable {
    ($($(#[$doc:meta])* $name:ident = $value:literal, $least:literal..=$most:literal;)*) => {
        $(
            $(#[$doc])*
            #[inline]
            pub fn $name() -> i32 {
                #[cfg(feature = "tune")]
                return values::$name.load(std::sync::atomic::Ordering::Relaxed);
                #[cfg(not(feature = "tune"))]
                $value
            }
        )*

        #[cfg(feature = "tune")]
        #[allow(non_upper_case_globals)]
        mod values {
            use std::sync::atomic::AtomicI32;
            $(pub static $name: AtomicI32 = AtomicI32::new($value);)*
        }

        /// Every constant that can be set.
        #[cfg(feature = "tune")]
        pub static TUNABLES: &[super::Tunable] = &[
            $(super::Tunable { name: stringify!($name), range: [$least, $most], value: &values::$name }),*
        ];
    };
}

pub(super) use tunable;
