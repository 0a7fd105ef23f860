//! Hints to the compiler and the processor. They change no result.

/// Marks a branch that most games never take, so that the compiler moves its code out of the hot path.
#[cold]
#[inline]
pub const fn cold_path() {}

const CACHE_LINE_BYTES: usize = 64;
/// Prefetching more of one slice would evict the others.
const MAX_PREFETCH_BYTES: usize = 24 * CACHE_LINE_BYTES;

/// Prefetches the start of `items`. For an empty vector, that is the address at which its first item will be written.
#[inline(always)]
pub fn prefetch<T>(items: &[T]) {
    let start = items.as_ptr().cast::<u8>();
    for offset in (0..size_of_val(items).min(MAX_PREFETCH_BYTES) + CACHE_LINE_BYTES).step_by(CACHE_LINE_BYTES) {
        branches::prefetch_read_data::<_, 1>(start.wrapping_add(offset));
    }
}
