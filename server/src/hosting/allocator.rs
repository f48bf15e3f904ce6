//! The dedicated server's allocator.

/// The system's allocator wastes as much again between the water's page-aligned chunks.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Gives freed memory back to the system. mimalloc does so only in the course of later
/// allocations, which an idle server does not make.
#[expect(unsafe_code, reason = "the mimalloc crate does not wrap this call")]
pub(super) fn trim() {
    // SAFETY: it takes no pointer, and touches only memory that is free.
    unsafe { libmimalloc_sys::mi_collect(true) }
}
