//! The dedicated server, and the tools that go with it.

mod hosting;

use std::io::{self, Write};
use std::process::ExitCode;

/// The system's allocator wastes as much again between the water's page-aligned chunks.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    hosting::run().unwrap_or_else(|error| {
        let _ = writeln!(io::stderr(), "error: {error:#}");
        ExitCode::FAILURE
    })
}
