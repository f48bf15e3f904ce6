//! Modules depend on each other one way only.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// Each is a crate's sources, and a module in it whose children must form no cycle.
const LAYERED: &[(&str, &[&str])] = &[
    ("shared/src", &[]),
    ("server/src", &[]),
    ("server/src", &["game"]),
    ("server/src", &["game", "mode"]),
    ("client/src", &[]),
    ("client/src", &["base"]),
    ("client/src", &["platform"]),
    ("client/src", &["ui"]),
];

/// Which modules each one uses, with a file that shows it.
type Graph = BTreeMap<String, BTreeMap<String, PathBuf>>;

#[test]
fn no_two_modules_of_a_layer_depend_on_each_other() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let mut found = Vec::new();
    for (sources, parent) in LAYERED {
        let graph = dependencies(&root.join(sources), parent);
        assert!(!graph.is_empty(), "nothing found in {sources} {parent:?}");
        found.extend(cycles(graph));
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn a_cycle_is_found_through_braces_super_and_reexports() {
    let root = tempfile::tempdir().unwrap();
    for (file, text) in [
        ("lib.rs", "pub use self::c::Three;"),
        ("a.rs", "use crate::{b::{One, Two}, d};"),
        ("b.rs", "fn f() { super::Three::new(); }"),
        (
            "c.rs",
            "use super::a::*;\n#[cfg(test)]\nmod tests { use crate::e; }",
        ),
        ("d.rs", "// crate::a"),
        ("e.rs", "use crate::a;"),
    ] {
        fs::write(root.path().join(file), text).unwrap();
    }
    let cycles = cycles(dependencies(root.path(), &[]));
    assert!(cycles.keys().eq(["a", "b", "c"]), "{cycles:?}");
}

/// What is left once every module that is at the top or at the bottom has been taken away.
fn cycles(mut graph: Graph) -> Graph {
    loop {
        let before = graph.clone();
        let used: BTreeSet<_> = before.values().flat_map(BTreeMap::keys).collect();
        graph.retain(|module, uses| {
            uses.retain(|other, _| before.contains_key(other));
            used.contains(module) && !uses.is_empty()
        });
        if graph == before {
            return graph;
        }
    }
}

fn dependencies(sources: &Path, parent: &[&str]) -> Graph {
    let folder = parent
        .iter()
        .fold(sources.to_owned(), |path, name| path.join(name));
    let reexports: BTreeMap<String, String> = (["lib.rs", "mod.rs"].iter())
        .flat_map(|root| {
            paths_in(
                &fs::read_to_string(folder.join(root)).unwrap_or_default(),
                &["self"],
            )
        })
        .filter_map(|path| Some((path.last()?.clone(), path.get(1)?.clone())))
        .collect();
    let mut graph = Graph::new();
    for file in rust_files(&folder) {
        let module = module_of(file.strip_prefix(sources).unwrap());
        // Tests may use anything, and the aliases of released names are kept together at the top.
        let is_exempt = module
            .iter()
            .any(|name| name == "tests" || name == "released");
        let Some(user) = module.get(parent.len()).filter(|_| !is_exempt) else {
            continue;
        };
        for path in paths_in(&fs::read_to_string(&file).unwrap(), &["crate", "super"]) {
            let path = absolute(path, &module);
            if let Some(name) = path
                .get(parent.len())
                .filter(|_| path[..parent.len()] == *parent)
            {
                let used = reexports.get(name).unwrap_or(name);
                if used != user {
                    graph
                        .entry(user.clone())
                        .or_default()
                        .insert(used.clone(), file.clone());
                }
            }
        }
    }
    graph
}

fn rust_files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries
            .flat_map(|entry| rust_files(&entry.unwrap().path()))
            .collect(),
        Err(_) if path.extension().is_some_and(|extension| extension == "rs") => {
            vec![path.to_owned()]
        }
        Err(_) => Vec::new(),
    }
}

fn module_of(file: &Path) -> Vec<String> {
    (file.with_extension("").iter())
        .map(|name| name.to_string_lossy().into_owned())
        .filter(|name| !["mod", "lib", "main"].contains(&name.as_str()))
        .collect()
}

fn absolute(path: Vec<String>, module: &[String]) -> Vec<String> {
    let mut full = module.to_vec();
    for name in path {
        match name.as_str() {
            "crate" => full.clear(),
            "super" => _ = full.pop(),
            _ => full.push(name),
        }
    }
    full
}

/// Every path outside comments and unit tests that begins with one of `roots`, with braces expanded.
fn paths_in(source: &str, roots: &[&str]) -> Vec<Vec<String>> {
    let before_tests = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code: String = (before_tests.lines())
        .flat_map(|line| [line.split("//").next().unwrap(), " "])
        .collect();
    let mut paths = Vec::new();
    for root in roots {
        for (start, _) in code.match_indices(&format!("{root}::")) {
            if !code[..start].ends_with(|before: char| {
                before.is_alphanumeric() || before == ':' || before == '_'
            }) {
                expand(&mut &code[start..], Vec::new(), &mut paths);
            }
        }
    }
    paths
}

/// Consumes one path, or one tree of paths, from the front of `text`.
fn expand(text: &mut &str, mut prefix: Vec<String>, paths: &mut Vec<Vec<String>>) {
    *text = text.trim_start();
    if text.starts_with('{') {
        while !text.starts_with('}') {
            *text = &text[1..];
            expand(text, prefix.clone(), paths);
            *text = text.trim_start_matches(|symbol| symbol != ',' && symbol != '}');
        }
        *text = &text[1..];
        return;
    }
    let rest = text.trim_start_matches(|symbol: char| symbol.is_alphanumeric() || symbol == '_');
    prefix.push(text[..text.len() - rest.len()].to_owned());
    *text = rest;
    match rest.strip_prefix("::") {
        Some(inner) => {
            *text = inner;
            expand(text, prefix, paths);
        }
        None => paths.push(prefix),
    }
}
