//! Watches the assets that are compiled in, and gives the program its icon on Windows.

use std::{env, io};

const ICON: &str = "packaging/tugpond.ico";

fn main() -> io::Result<()> {
    // `include_dir!` cannot tell Cargo that a new file in a folder calls for a new build.
    for folder in ["materials", "shaders", "sprites", "textures"] {
        println!("cargo::rerun-if-changed=../assets/{folder}");
    }
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        println!("cargo::rerun-if-changed={ICON}");
        winresource::WindowsResource::new()
            .set_icon(ICON)
            .set("ProductName", "Tugpond")
            .set("FileDescription", "Tugpond")
            .compile()?;
    }
    Ok(())
}
