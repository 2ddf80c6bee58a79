//! The time. The static page's engine asks its worker for it, so that it needs no tool but Cargo.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

/// The standard library's clock, or in a browser that of wasm-bindgen.
#[cfg(not(site))]
pub use web_time::Instant;
#[cfg(site)]
pub use worker::Instant;

/// The time since 1970 began.
pub fn since_epoch() -> Duration {
    #[cfg(site)]
    return Instant::now().0;
    #[cfg(not(site))]
    web_time::SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

/// A number that differs from call to call and from run to run. In WebAssembly, only the time does.
pub fn new_seed() -> u64 {
    RandomState::new().hash_one(since_epoch())
}

#[cfg(site)]
mod worker {
    use std::time::Duration;

    #[link(wasm_import_module = "worker")]
    unsafe extern "C" {
        /// The milliseconds since 1970 began, by a clock that never goes back.
        safe fn now() -> f64;
    }

    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub struct Instant(pub(super) Duration);

    impl Instant {
        pub fn now() -> Self {
            Self(Duration::from_nanos((now() * 1e6) as u64))
        }

        pub fn elapsed(self) -> Duration {
            Self::now() - self
        }

        pub fn saturating_duration_since(self, earlier: Self) -> Duration {
            self.0.saturating_sub(earlier.0)
        }
    }

    impl std::ops::Sub for Instant {
        type Output = Duration;

        fn sub(self, earlier: Self) -> Duration {
            self.saturating_duration_since(earlier)
        }
    }

    impl std::ops::Add<Duration> for Instant {
        type Output = Self;

        fn add(self, time: Duration) -> Self {
            Self(self.0 + time)
        }
    }
}
