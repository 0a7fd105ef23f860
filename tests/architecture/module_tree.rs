//! Parses a crate into its modules: the names that each declares, and the paths that each mentions.

use proc_macro2::{Spacing, TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use syn::visit::{self, Visit};
use syn::{Attribute, Item, ItemMod, ItemUse, UseTree, Visibility};

/// The segments of a path. A module's own path is relative to the crate root, whose path is empty.
pub type ItemPath = Vec<String>;

/// Returns the text of a file, or `None` if it does not exist.
pub type ReadFile<'a> = &'a dyn Fn(&Path) -> Option<String>;

#[derive(Default)]
pub struct Module {
    pub file: PathBuf,
    /// The items that it defines, apart from modules.
    pub definitions: BTreeSet<String>,
    /// Each name that a `use` binds, with its paths: one for each namespace or `cfg` in which it is bound.
    pub aliases: BTreeMap<String, Vec<ItemPath>>,
    /// The prefix of each glob import.
    pub globs: Vec<ItemPath>,
    /// The paths in its code and in its private `use` declarations.
    pub references: BTreeSet<ItemPath>,
}

pub type ModuleTree = BTreeMap<ItemPath, Module>;

/// Loads every module, whatever its features, except those under `#[cfg(test)]`.
pub fn load_module_tree(root_file: &Path, read_file: ReadFile) -> ModuleTree {
    let mut loader = Loader { read_file, root_directory: root_file.parent().unwrap(), tree: ModuleTree::new() };
    loader.load_file(ItemPath::new(), &[root_file.to_owned()]);
    loader.tree
}

struct Loader<'a> {
    read_file: ReadFile<'a>,
    root_directory: &'a Path,
    tree: ModuleTree,
}

impl Loader<'_> {
    fn load_file(&mut self, path: ItemPath, candidates: &[PathBuf]) {
        let found = candidates.iter().find_map(|file| Some((file, (self.read_file)(file)?)));
        let (file, text) = found.unwrap_or_else(|| panic!("none of {candidates:?} exists"));
        let syntax = syn::parse_file(&text).unwrap_or_else(|error| panic!("{}: {error}", file.display()));
        self.load_items(path, file, &syntax.items);
    }

    fn load_items(&mut self, path: ItemPath, file: &Path, items: &[Item]) {
        let mut module = Module { file: file.to_owned(), ..Module::default() };
        for item in items {
            match item {
                Item::Mod(child) if is_test_only(&child.attrs) => {}
                Item::Mod(child) => self.load_child(&path, file, child),
                _ => {
                    module.define(item);
                    module.visit_item(item);
                }
            }
        }
        self.tree.insert(path, module);
    }

    fn load_child(&mut self, parent_path: &[String], parent_file: &Path, child: &ItemMod) {
        let path = [parent_path, &[child.ident.to_string()]].concat();
        if let Some((_, items)) = &child.content {
            return self.load_items(path, parent_file, items);
        }
        let stem = self.root_directory.join(path.join("/"));
        self.load_file(path, &[stem.with_extension("rs"), stem.join("mod.rs")]);
    }
}

fn is_test_only(attributes: &[Attribute]) -> bool {
    let mut lists = attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    lists.any(|list| list.path.is_ident("cfg") && list.tokens.to_string() == "test")
}

impl Module {
    fn define(&mut self, item: &Item) {
        let name = match item {
            Item::Const(item) => &item.ident,
            Item::Enum(item) => &item.ident,
            Item::Fn(item) => &item.sig.ident,
            Item::Static(item) => &item.ident,
            Item::Struct(item) => &item.ident,
            Item::Trait(item) => &item.ident,
            Item::Type(item) => &item.ident,
            Item::Macro(syn::ItemMacro { ident: Some(name), .. }) => name,
            Item::Macro(invocation) => return self.define_from_tokens(invocation.mac.tokens.clone()),
            _ => return,
        };
        self.definitions.insert(name.to_string());
    }

    /// Defines the items that are written out in the arguments of a macro.
    fn define_from_tokens(&mut self, tokens: TokenStream) {
        const KEYWORDS: [&str; 7] = ["const", "enum", "fn", "static", "struct", "trait", "type"];
        let words: Vec<String> = tokens.into_iter().map(|token| token.to_string()).collect();
        self.definitions
            .extend(words.windows(2).filter(|pair| KEYWORDS.contains(&&*pair[0])).map(|pair| pair[1].clone()));
    }

    fn add_use_tree(&mut self, prefix: &[String], tree: &UseTree, is_reexport: bool) {
        let append = |segment: &syn::Ident| [prefix, &[segment.to_string()]].concat();
        let (segment, rename) = match tree {
            UseTree::Path(path) => return self.add_use_tree(&append(&path.ident), &path.tree, is_reexport),
            UseTree::Group(group) => {
                return group.items.iter().for_each(|it| self.add_use_tree(prefix, it, is_reexport));
            }
            UseTree::Glob(_) => return self.globs.push(prefix.to_vec()),
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(rename) => (&rename.ident, Some(rename.rename.to_string())),
        };
        let path = if segment == "self" { prefix.to_vec() } else { append(segment) };
        self.aliases.entry(rename.unwrap_or_else(|| path.last().unwrap().clone())).or_default().push(path.clone());
        if !is_reexport {
            self.references.insert(path);
        }
    }

    /// Adds every run of identifiers joined by `::`, since a macro's tokens have no syntax tree. A lone identifier
    /// counts only if it is capitalised: otherwise it is more likely a variable or a field than an item.
    fn add_paths_in_tokens(&mut self, tokens: TokenStream) {
        let (mut paths, mut expects_segment) = (Vec::<ItemPath>::new(), false);
        for token in tokens {
            match &token {
                TokenTree::Ident(ident) if expects_segment => paths.last_mut().unwrap().push(ident.to_string()),
                TokenTree::Ident(ident) => paths.push(vec![ident.to_string()]),
                TokenTree::Group(group) => self.add_paths_in_tokens(group.stream()),
                _ => {}
            }
            let continues = |punct: &proc_macro2::Punct| expects_segment || punct.spacing() == Spacing::Joint;
            expects_segment = matches!(&token, TokenTree::Punct(punct) if punct.as_char() == ':' && continues(punct) && !paths.is_empty());
        }
        self.references
            .extend(paths.into_iter().filter(|path| path.len() > 1 || path[0].starts_with(char::is_uppercase)));
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &ItemUse) {
        if !is_test_only(&item.attrs) {
            self.add_use_tree(&[], &item.tree, !matches!(item.vis, Visibility::Inherited));
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.references.insert(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_token_stream(&mut self, tokens: &TokenStream) {
        self.add_paths_in_tokens(tokens.clone());
    }

    /// The path in `pub(in path)` imports nothing.
    fn visit_visibility(&mut self, _: &Visibility) {}
}
