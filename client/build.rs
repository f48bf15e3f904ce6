//! `include_dir!` cannot tell Cargo that a new file in a folder calls for a new build.

fn main() {
    for folder in ["materials", "shaders", "sprites", "textures"] {
        println!("cargo::rerun-if-changed=../assets/{folder}");
    }
}
