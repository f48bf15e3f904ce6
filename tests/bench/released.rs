//! The program that the benchmarks compare with: `subject` on the release's libraries.
//! `.ci/compat subject` builds it.

#![allow(dead_code, unreachable_pub)]

extern crate self as tugpond_tests;

#[path = "../src/plain_rope.rs"]
mod plain_rope;
mod subject;
mod timing;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    assert!(subject::work_if_asked(), "`make bench` runs this");
}
