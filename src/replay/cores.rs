//! Sharing a fixed number of threads between many files and the segments of each.

use core::iter::Enumerate;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};

/// How many more threads may start. One that runs out of work gives its place back, so when the short files are done,
/// the long ones take over their cores.
pub(super) struct SpareCores(AtomicUsize);

/// A poisoned lock means that a thread panicked, which its scope will report.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl SpareCores {
    pub fn new(spare: usize) -> Self {
        Self(AtomicUsize::new(spare))
    }

    /// Runs `work` on a new thread if there is a core to spare and the system has a thread to give.
    pub fn try_spawn<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        work: impl FnOnce() + Send + 'scope,
    ) -> bool {
        let work = move || {
            work();
            self.0.fetch_add(1, Relaxed);
        };
        self.0.fetch_update(Relaxed, Relaxed, |spare| spare.checked_sub(1)).is_ok()
            && thread::Builder::new().spawn_scoped(scope, work).is_ok()
    }

    /// The error of the first item that fails. Each thread holds one item at a time, and none is taken after a failure.
    ///
    /// `check` is given a function that is true once an earlier item has failed, after which its result is ignored.
    pub fn first_error<T, E: Send>(
        &self,
        items: impl Iterator<Item = T> + Send,
        check: impl Fn(T, &dyn Fn() -> bool) -> Result<(), E> + Sync,
    ) -> Option<E> {
        let search = Search {
            cores: self,
            items: Mutex::new(items.enumerate()),
            first: Mutex::new(None),
            first_index: AtomicUsize::new(usize::MAX),
            check,
        };
        thread::scope(|scope| search.work(scope));
        lock(&search.first).take().map(|(_, error)| error)
    }
}

struct Search<'a, I, E, F> {
    cores: &'a SpareCores,
    items: Mutex<Enumerate<I>>,
    first: Mutex<Option<(usize, E)>>,
    /// The index in `first`, or `usize::MAX`, to poll without the lock.
    first_index: AtomicUsize,
    check: F,
}

impl<I: Iterator + Send, E: Send, F: Fn(I::Item, &dyn Fn() -> bool) -> Result<(), E> + Sync> Search<'_, I, E, F> {
    fn take(&self) -> Option<(usize, I::Item)> {
        let failed = lock(&self.first).is_some();
        if failed { None } else { lock(&self.items).next() }
    }

    fn work<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        while let Some((index, item)) = self.take() {
            self.cores.try_spawn(scope, || self.work(scope));
            if let Err(error) = (self.check)(item, &|| self.first_index.load(Relaxed) < index) {
                let mut first = lock(&self.first);
                if first.as_ref().is_none_or(|(earliest, _)| index < *earliest) {
                    *first = Some((index, error));
                    self.first_index.store(index, Relaxed);
                }
            }
        }
    }
}
