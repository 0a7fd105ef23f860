//! Resolves a path, through aliases and re-exports, to the module that defines its item.

use crate::module_tree::{ItemPath, ModuleTree};

#[derive(Clone)]
enum Target {
    Module(ItemPath),
    /// An item that the module with this path defines.
    Item(ItemPath),
}

pub struct Resolver<'a> {
    tree: &'a ModuleTree,
    /// The lookups in progress, since glob imports may be mutually recursive.
    stack: Vec<(ItemPath, String)>,
}

impl<'a> Resolver<'a> {
    pub fn new(tree: &'a ModuleTree) -> Self {
        Self { tree, stack: Vec::new() }
    }

    /// The modules that define what `path` names in `module`. There are none for a module, a local variable or an item
    /// of another crate.
    pub fn find_defining_modules(&mut self, module: &[String], path: &[String]) -> Vec<ItemPath> {
        let get_item = |target| if let Target::Item(module) = target { Some(module) } else { None };
        self.resolve_path(module, path).into_iter().filter_map(get_item).collect()
    }

    fn resolve_path(&mut self, module: &[String], path: &[String]) -> Vec<Target> {
        let mut targets = vec![Target::Module(module.to_vec())];
        for (index, segment) in path.iter().enumerate() {
            // A module and a function may share a name, and only the module has members.
            if targets.iter().any(|target| matches!(target, Target::Module(_))) {
                targets.retain(|target| matches!(target, Target::Module(_)));
            }
            let resolve_segment = |target| match target {
                Target::Module(parent) => self.resolve_name(parent, segment, index > 0),
                item => vec![item],
            };
            targets = targets.into_iter().flat_map(resolve_segment).collect();
        }
        targets
    }

    /// If `must_exist`, a name that `module` neither declares nor imports is taken to be generated there by a macro.
    fn resolve_name(&mut self, mut module: ItemPath, name: &str, must_exist: bool) -> Vec<Target> {
        match name {
            "crate" => module.clear(),
            "super" => _ = module.pop(),
            "self" => {}
            _ => {
                let targets = self.look_up(&module, name);
                let is_generated = must_exist && targets.is_empty() && !self.tree[&module].aliases.contains_key(name);
                return if is_generated { vec![Target::Item(module)] } else { targets };
            }
        }
        vec![Target::Module(module)]
    }

    fn look_up(&mut self, module_path: &[String], name: &str) -> Vec<Target> {
        let key = (module_path.to_vec(), name.to_owned());
        let (module, child) = (&self.tree[module_path], [module_path, &[name.to_owned()]].concat());
        let mut targets = Vec::new();
        targets.extend(self.tree.contains_key(&child).then_some(Target::Module(child)));
        targets.extend(module.definitions.contains(name).then(|| Target::Item(module_path.to_vec())));
        if self.stack.contains(&key) {
            return targets;
        }
        self.stack.push(key);
        if let Some(paths) = module.aliases.get(name) {
            targets.extend(paths.iter().flat_map(|path| self.resolve_path(module_path, path)));
        } else if targets.is_empty() {
            for source in module.globs.iter().flat_map(|glob| self.resolve_path(module_path, glob)).collect::<Vec<_>>()
            {
                if let Target::Module(source) = source {
                    targets.extend(self.look_up(&source, name));
                }
            }
        }
        self.stack.pop();
        targets
    }
}
