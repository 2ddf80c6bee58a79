//! Ctrl-C, and the other signals that would end the process on the spot.

#[cfg(terminal)]
use anyhow::{Context, Result};

/// Calls `handler`, on a thread of its own, whenever the process is asked to end: by Ctrl-C, `kill`,
/// or a hang-up that `nohup` has not ruled out.
#[cfg(all(terminal, unix))]
pub fn on_interrupt(mut handler: impl FnMut() + Send + 'static) -> Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    // Only Linux can safely report which signals are ignored. Elsewhere a hang-up keeps its usual effect.
    let ignored = std::fs::read_to_string("/proc/self/status").ok().and_then(|status| {
        let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
        u128::from_str_radix(mask.trim(), 16).ok()
    });
    let hang_up = ignored.filter(|mask| mask >> (SIGHUP - 1) & 1 == 0).map(|_| SIGHUP);
    let wanted = [SIGINT, SIGTERM].into_iter().chain(hang_up);
    let mut signals = signal_hook::iterator::Signals::new(wanted).context("cannot catch Ctrl-C")?;
    std::thread::Builder::new().spawn(move || signals.forever().for_each(|_| handler()))?;
    Ok(())
}

/// Calls `handler`, on a thread of its own, at each Ctrl-C.
#[cfg(all(terminal, windows))]
pub fn on_interrupt(handler: impl FnMut() + Send + 'static) -> Result<()> {
    ctrlc::set_handler(handler).context("cannot catch Ctrl-C")
}

/// Makes a write past `ulimit -f` fail like any other, so that it can be undone.
pub fn survive_size_limit() {
    #[cfg(unix)]
    {
        static ONCE: std::sync::Once = std::sync::Once::new();
        ONCE.call_once(|| {
            drop(signal_hook::flag::register(
                signal_hook::consts::SIGXFSZ,
                std::sync::Arc::new(false.into()),
            ))
        });
    }
}
