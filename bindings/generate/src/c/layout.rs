//! The members of a flat struct and the enumerators of an enum, as Rust source.
//!
//! Released members and enumerators keep their order. Any others follow, in declaration order.

use crate::comments::wrap_lines;

/// A member of a struct or an enumerator of an enum.
pub struct Item {
    pub name: String,
    /// The Rust type of a member. It is empty for an enumerator.
    pub rust_type: String,
    pub comment: String,
}

impl Item {
    pub fn enumerator(name: &str, comment: &str) -> Self {
        Self::member(name, "", comment)
    }

    pub fn member(name: &str, rust_type: &str, comment: &str) -> Self {
        Self { name: name.into(), rust_type: rust_type.into(), comment: comment.into() }
    }
}

/// The items of one struct or enum.
pub struct Layout {
    /// The released names in their order, separated by white space.
    released_names: &'static str,
    items: Vec<Item>,
}

impl Layout {
    pub fn new(released_names: &'static str, items: impl IntoIterator<Item = Item>) -> Self {
        Self { released_names, items: items.into_iter().collect() }
    }

    /// Adds `member`, unless a member of that name exists. Fails if that one has another type.
    pub fn add_member(&mut self, member: Item) -> Result<(), String> {
        match self.items.iter().find(|item| item.name == member.name) {
            None => self.items.push(member),
            Some(item) if item.rust_type == member.rust_type => {}
            Some(Item { name, rust_type, .. }) => {
                return Err(format!("C member `{name}` is both {rust_type} and {}; rename a field", member.rust_type));
            }
        }
        Ok(())
    }

    fn sort_items(&self) -> Vec<&Item> {
        let mut items = Vec::from_iter(&self.items);
        let find_index = |item: &&Item| self.released_names.split_whitespace().position(|name| name == item.name);
        items.sort_by_key(|item| find_index(item).unwrap_or(usize::MAX));
        items
    }

    pub fn format_struct(&self, name: &str) -> String {
        let format_member = |Item { name, rust_type, comment }: &Item| {
            format!("{}pub {name}: {rust_type},\n", wrap_lines(comment, "/// "))
        };
        format!("pub struct {name} {{\n{}}}\n", self.sort_items().into_iter().map(format_member).collect::<String>())
    }

    /// An enum whose first enumerator is the default, and which is checked when the caller supplies it.
    pub fn format_enum(&self, name: &str) -> String {
        let items = self.sort_items();
        let mut text = format!(
            "#[repr(u32)]\n#[derive(Clone, Copy, Default)]\n\
             #[allow(dead_code, reason = \"the caller constructs or reads the enumerators\")]\npub enum {name} {{\n"
        );
        for (index, item) in items.iter().enumerate() {
            let attribute = if index == 0 { "#[default]\n" } else { "" };
            text += &format!("{}{attribute}{},\n", wrap_lines(&item.comment, "/// "), item.name);
        }
        let last = items.last().map_or("", |item| &item.name);
        text + &format!("}}\n\nunsafe impl Choice for {name} {{ const LAST: u32 = Self::{last} as u32; }}\n")
    }
}

/// The comment of an enumerator: `summary`, then the members that it uses, then the non-empty note of each.
pub fn format_kind_comment(summary: &str, verb: &str, members: &[(&str, String)]) -> String {
    let names: Vec<String> = members.iter().map(|(name, _)| format!("`{name}`")).collect();
    let mut comment = summary.to_owned();
    if !names.is_empty() {
        comment += &format!("\n{verb} {}.", names.join(", "));
    }
    for (name, note) in members.iter().filter(|(_, note)| !note.is_empty()) {
        comment += &format!("\n`{name}`: {note}");
    }
    comment
}

/// The narrowest Rust integer type that holds `max`.
pub fn select_integer_type(max: u32) -> &'static str {
    match max {
        0..=0xff => "u8",
        0x100..=0xffff => "u16",
        _ => "u32",
    }
}
