//! Loops with independent iterations. With the feature `rayon`, long loops run on several threads.

#[cfg(feature = "rayon")]
use rayon::prelude::*;

/// The number of items in a batch. One `u64` holds a flag for each.
pub const BATCH_SIZE: usize = u64::BITS as usize;

/// The minimum number of batches in a parallel task. Fewer would finish before another thread woke.
#[cfg(feature = "rayon")]
const MIN_BATCHES_PER_TASK: usize = 2;

/// Calls `run` with the start index and the items of each batch of `first` and `second`, which have equal lengths.
#[inline(always)]
pub fn for_each_batch<A: Send, B: Send>(
    first: &mut [A],
    second: &mut [B],
    run: impl Fn(usize, &mut [A], &mut [B]) + Sync,
) {
    let run = |(batch, (first, second)): (usize, (&mut [A], &mut [B]))| run(batch * BATCH_SIZE, first, second);
    #[cfg(feature = "rayon")]
    if first.len() >= 2 * MIN_BATCHES_PER_TASK * BATCH_SIZE {
        let batches = first.par_chunks_mut(BATCH_SIZE).zip(second.par_chunks_mut(BATCH_SIZE));
        return batches.enumerate().with_min_len(MIN_BATCHES_PER_TASK).for_each(run);
    }
    first.chunks_mut(BATCH_SIZE).zip(second.chunks_mut(BATCH_SIZE)).enumerate().for_each(run);
}

/// Calls `run` with each index and item. Its thresholds suit work that costs much less per item than a character's
/// tick.
#[inline(always)]
pub fn for_each<T: Send>(items: &mut [T], run: impl Fn(usize, &mut T) + Sync) {
    let run = |(index, item): (usize, &mut T)| run(index, item);
    #[cfg(feature = "rayon")]
    if items.len() >= 16 * MIN_BATCHES_PER_TASK * BATCH_SIZE {
        return items.par_iter_mut().enumerate().with_min_len(8 * MIN_BATCHES_PER_TASK * BATCH_SIZE).for_each(run);
    }
    items.iter_mut().enumerate().for_each(run);
}
