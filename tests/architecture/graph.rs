//! The graph of imports between files.
//!
//! A file imports another if its code, or a private `use`, names an item that the other defines. A `mod` declaration and
//! a re-export are not imports. A method call is not seen, since resolving one needs type inference.

use crate::module_tree::{ReadFile, load_module_tree};
use crate::resolver::Resolver;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::{Path, PathBuf};

pub struct ImportGraph {
    /// For each importing file, the files that it imports, with the names through which it does.
    edges: BTreeMap<PathBuf, BTreeMap<PathBuf, BTreeSet<String>>>,
    /// The top-level module of each file but the crate root.
    top_level_modules: BTreeMap<PathBuf, String>,
}

impl ImportGraph {
    pub fn load(root_file: &Path, read_file: ReadFile) -> Self {
        let tree = load_module_tree(root_file, read_file);
        let mut resolver = Resolver::new(&tree);
        let mut graph = Self { edges: BTreeMap::new(), top_level_modules: BTreeMap::new() };
        for (path, module) in &tree {
            let imports = graph.edges.entry(module.file.clone()).or_default();
            for reference in &module.references {
                let files = resolver.find_defining_modules(path, reference).into_iter().map(|it| &tree[&it].file);
                for file in files.filter(|&file| *file != module.file) {
                    let type_name = reference.iter().find(|segment| segment.starts_with(char::is_uppercase));
                    imports.entry(file.clone()).or_default().extend(type_name.or(reference.last()).cloned());
                }
            }
            if module.file != root_file {
                graph.top_level_modules.insert(module.file.clone(), path[0].clone());
            }
        }
        graph
    }

    /// A shortest cycle through each file that is on one. Each cycle is listed once, with a line for each import.
    pub fn describe_cycles(&self) -> Vec<String> {
        let mut cycles = BTreeSet::new();
        for mut cycle in self.edges.keys().filter_map(|file| self.find_shortest_cycle(file)) {
            let first_index = (0..cycle.len()).min_by_key(|&index| cycle[index]).unwrap();
            cycle.rotate_left(first_index);
            cycles.insert(cycle);
        }
        let describe_cycle = |cycle: Vec<&Path>| {
            let imports = cycle.iter().zip(cycle.iter().cycle().skip(1));
            imports.map(|(importer, imported)| self.describe_import(importer, imported) + "\n").collect()
        };
        cycles.into_iter().map(describe_cycle).collect()
    }

    /// Each import from a higher layer, and each top-level module that `layers` omits.
    pub fn describe_layer_violations(&self, layers: &[&[&str]]) -> Vec<String> {
        let find_layer = |module: &String| layers.iter().position(|layer| layer.contains(&module.as_str()));
        let get_layer = |file: &PathBuf| self.top_level_modules.get(file).and_then(find_layer);
        let unlisted = self.top_level_modules.values().filter(|module| find_layer(module).is_none());
        let mut violations: Vec<_> =
            BTreeSet::from_iter(unlisted).iter().map(|it| format!("{it} has no layer")).collect();
        for (importer, imports) in &self.edges {
            let is_higher =
                |imported: &&PathBuf| get_layer(importer).is_some_and(|own| get_layer(imported) > Some(own));
            violations
                .extend(imports.keys().filter(is_higher).map(|imported| self.describe_import(importer, imported)));
        }
        violations
    }

    /// Breadth-first search from `start` back to itself.
    fn find_shortest_cycle<'a>(&'a self, start: &'a Path) -> Option<Vec<&'a Path>> {
        let (mut queue, mut visited) = (VecDeque::from([vec![start]]), BTreeSet::new());
        while let Some(route) = queue.pop_front() {
            for next in self.edges[*route.last()?].keys().filter(|&next| visited.insert(next)) {
                if next == start {
                    return Some(route);
                }
                queue.push_back([&route[..], &[next]].concat());
            }
        }
        None
    }

    fn describe_import(&self, importer: &Path, imported: &Path) -> String {
        let names = Vec::from_iter(self.edges[importer][imported].iter().map(String::as_str));
        format!("{} -> {} ({})", importer.display(), imported.display(), names.join(", "))
    }
}
