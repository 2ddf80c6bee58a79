//! Doing some work on each of several threads.

use std::sync::Mutex;

use anyhow::Result;

use crate::platform::lock::lock;
use crate::platform::panics::catch;
use crate::platform::threads;

/// Runs `work` on each item at once, the first on this thread. A panic comes back as an error.
pub fn on_threads<T: Send>(
    mut items: impl Iterator<Item = T>,
    work: impl Fn(T) -> Result<()> + Sync,
) -> Result<()> {
    let (first, work) = (items.next(), &|item| catch(|| work(item)));
    std::thread::scope(|scope| {
        let others = items
            .map(|item| threads::builder().spawn_scoped(scope, move || work(item)))
            .collect::<Result<Vec<_>, _>>()?;
        first.map_or(Ok(()), work)?;
        others.into_iter().try_for_each(|other| other.join().expect("its panics are caught"))
    })
}

/// Shares out `items` among `workers` as those come free, each on a thread.
pub fn share_out<W: Send, T>(
    workers: impl Iterator<Item = W>,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(&mut W, T) + Sync,
) -> Result<()> {
    let items = Mutex::new(items);
    on_threads(workers, |mut worker| {
        std::iter::from_fn(|| lock(&items).next()).for_each(|item| work(&mut worker, item));
        Ok(())
    })
}
