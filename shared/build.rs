//! The levels are compiled in, and Cargo cannot see by itself that they have changed.

fn main() {
    println!("cargo::rerun-if-changed=../assets/levels");
}
