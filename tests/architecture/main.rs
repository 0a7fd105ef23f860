//! The dependencies between the files in `src`: no cycle, and no import from a higher layer.

mod graph;
mod module_tree;
mod resolver;

use graph::ImportGraph;
use std::path::Path;

/// The top-level modules of the library, from the lowest layer up. None may import from a higher layer.
const LAYERS: &[&[&str]] = &[
    &["math"],
    &["codec", "declare", "limits", "output_file", "parallel"],
    &["delta", "shape"],
    &["collision"],
    &["level"],
    &["world"],
    &["character"],
    &["movement"],
    &["simulation"],
    &["format"],
    &["rollback"],
    &["bot", "import", "net", "replay", "scenario", "schema"],
];

fn load_graph(root_file: &str) -> ImportGraph {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR"));
    ImportGraph::load(Path::new(root_file), &|path| std::fs::read_to_string(directory.join(path)).ok())
}

#[test]
fn no_files_import_each_other_in_a_cycle() {
    let cycles = ["src/lib.rs", "src/bin/surefoot/main.rs"].map(|root| load_graph(root).describe_cycles()).concat();
    assert!(cycles.is_empty(), "{} import cycles:\n\n{}", cycles.len(), cycles.join("\n"));
}

#[test]
fn no_file_imports_from_a_higher_layer() {
    let violations = load_graph("src/lib.rs").describe_layer_violations(LAYERS);
    assert!(violations.is_empty(), "{} layer violations:\n{}", violations.len(), violations.join("\n"));
}

fn parse_graph(files: &[(&str, &str)]) -> ImportGraph {
    let read_file = |path: &Path| files.iter().find(|(name, _)| path == Path::new(name)).map(|file| file.1.to_owned());
    ImportGraph::load(Path::new("src/lib.rs"), &read_file)
}

/// The cycles of a crate in which `b/inner.rs` imports from `a.rs`, and `a.rs` also contains `source`.
fn find_cycles_with(source: &str) -> Vec<String> {
    parse_graph(&[
        ("src/lib.rs", "mod a; mod b; pub use b::*;"),
        ("src/a.rs", &format!("pub struct A; {source}")),
        ("src/b/mod.rs", "mod inner; pub use inner::{Inner as B, make};"),
        ("src/b/inner.rs", "use crate::a::A; pub struct Inner(A); pub fn make() {}"),
    ])
    .describe_cycles()
}

#[test]
fn every_form_of_import_closes_a_cycle() {
    for source in [
        "use crate::b::B;",
        "use crate::B;",
        "use super::b::{self, B as C};",
        "use crate::b; fn f() { b::make() }",
        "use crate::b::*; fn f(_: B) {}",
        "fn f() { use crate::B; }",
        "fn f() { use crate::b; b::make() }",
        "fn f(_: Vec<crate::B>) {}",
        "fn f() { assert!(crate::B::is_valid()) }",
        "macro_rules! m { () => { $crate::make() } }",
        "mod nested { use super::super::B; }",
        "pub use crate::B; fn f(_: B) {}",
    ] {
        let cycles = find_cycles_with(source);
        assert!(cycles.len() == 1 && cycles[0].contains("src/a.rs -> src/b/inner.rs"), "{source}: {cycles:?}");
    }
}

#[test]
fn reexports_unit_tests_and_other_crates_close_no_cycle() {
    for source in ["", "pub use crate::B;", "#[cfg(test)] mod tests { use crate::B; }", "use other::B; fn f(_: B) {}"] {
        assert_eq!(find_cycles_with(source), [""; 0], "{source}");
    }
}

#[test]
fn a_child_that_imports_from_its_parent_closes_a_cycle_if_the_parent_uses_it() {
    let parse_with_root = |root| parse_graph(&[("src/lib.rs", root), ("src/a.rs", "use super::R; pub struct A(R);")]);
    assert_eq!(parse_with_root("mod a; pub use a::A; struct R;").describe_cycles().len(), 0);
    assert_eq!(parse_with_root("mod a; pub use a::A; struct R(Box<A>);").describe_cycles().len(), 1);
}

#[test]
fn an_import_from_a_higher_or_unlisted_layer_is_reported() {
    let graph =
        parse_graph(&[("src/lib.rs", "mod a; mod b;"), ("src/a.rs", "struct A;"), ("src/b.rs", "use crate::a::A;")]);
    let count_violations = |layers: &[&[&str]]| graph.describe_layer_violations(layers).len();
    assert_eq!(count_violations(&[&["a"], &["b"]]), 0);
    assert_eq!(count_violations(&[&["b"], &["a"]]), 1);
    assert_eq!(count_violations(&[&["a"]]), 1);
}
