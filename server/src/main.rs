//! The dedicated server, and the tools that go with it.

mod hosting;

use std::io::{self, Write};
use std::process::ExitCode;

fn main() -> ExitCode {
    hosting::run().unwrap_or_else(|error| {
        let _ = writeln!(io::stderr(), "error: {error:#}");
        ExitCode::FAILURE
    })
}
