//! Doing some work on each of several threads.

use anyhow::Result;

use crate::panics::catch;
use crate::search::thread_builder;

/// Runs `work` on each item at once, the first on this thread. A panic comes back as an error.
pub fn on_threads<T: Send>(
    mut items: impl Iterator<Item = T>,
    work: impl Fn(T) -> Result<()> + Sync,
) -> Result<()> {
    let (first, work) = (items.next(), &|item| catch(|| work(item)));
    std::thread::scope(|scope| {
        let others = items
            .map(|item| thread_builder().spawn_scoped(scope, move || work(item)))
            .collect::<Result<Vec<_>, _>>()?;
        first.map_or(Ok(()), work)?;
        others.into_iter().try_for_each(|other| other.join().expect("its panics are caught"))
    })
}
