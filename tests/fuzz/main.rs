//! Runs one of `tugpond_tests::fuzz::TARGETS` under libFuzzer. `FUZZ_CORPUS` is a folder with the
//! target's name, to which its seeds are added.
#![no_main]

use std::path::PathBuf;
use std::sync::OnceLock;
use std::{env, fs};

use tugpond_tests::fuzz::{TARGETS, Target};

static TARGET: OnceLock<&Target> = OnceLock::new();

fn choose_target() -> &'static Target {
    let corpus = PathBuf::from(env::var_os("FUZZ_CORPUS").expect("use `make fuzz`"));
    let Some(target) = TARGETS.iter().find(|target| corpus.ends_with(target.name)) else {
        let names = TARGETS.map(|target| target.name);
        panic!("the targets are {}", names.join(", "));
    };
    fs::create_dir_all(&corpus).expect("the corpus can be made");
    for (number, seed) in (target.seeds)().iter().enumerate() {
        fs::write(corpus.join(format!("seed-{number}")), seed).expect("the corpus can be written");
    }
    target
}

libfuzzer_sys::fuzz_target!(
    init: {
        TARGET.get_or_init(choose_target);
    },
    |input: &[u8]| (TARGET.get_or_init(choose_target).run)(input)
);
