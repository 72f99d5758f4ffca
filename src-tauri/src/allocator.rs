//! A large proposal is millions of small values, for which glibc's allocator is slow.

use libmimalloc_sys::{mi_option_set_default, mi_option_t};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// `mi_option_purge_delay` of `mimalloc.h`, which the crate does not name.
const PURGE_DELAY: mi_option_t = 15;

/// Freed memory goes back to the system after 100 ms. At the default of a second, the app
/// holds some 30 MiB more while a large proposal is reviewed.
///
/// # Safety
/// No other thread may be running yet.
pub unsafe fn return_memory_soon() {
    // SAFETY: the caller vouches that this is the only thread.
    unsafe { mi_option_set_default(PURGE_DELAY, 100) };
}
