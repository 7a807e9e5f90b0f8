//! Cuts items out of a Rust file by name, so that the source needs no markers.

use std::ops::Range;

use anyhow::{Context, Result};
use syn::spanned::Spanned;
use syn::{ImplItem, Item, Type};

use crate::course::Course;
use crate::highlight::{self, Language};
use crate::html::escape;

/// A name that a listing can ask for, and its lines from 0, doc comment included.
pub struct Named {
    pub name: String,
    lines: Range<usize>,
}

/// The items of a file: `main`, `Waiter`, `Waiter::wake`, `impl Waiter`, `Future for Waiter`, and
/// `pin_project!` for whatever that macro wraps.
pub fn items(source: &str) -> Result<Vec<Named>> {
    let mut found = Vec::new();
    let mut add = |name: String, span: proc_macro2::Span| {
        found.push(Named {
            name,
            lines: span.start().line - 1..span.end().line,
        });
    };
    for item in syn::parse_file(source)?.items {
        let name = match &item {
            Item::Const(item) => item.ident.to_string(),
            Item::Enum(item) => item.ident.to_string(),
            Item::Fn(item) => item.sig.ident.to_string(),
            Item::Macro(item) => format!("{}!", last_name(&item.mac.path)),
            Item::Struct(item) => item.ident.to_string(),
            Item::Trait(item) => item.ident.to_string(),
            Item::Type(item) => item.ident.to_string(),
            Item::Impl(block) => {
                let Type::Path(owner) = &*block.self_ty else {
                    continue;
                };
                let owner = last_name(&owner.path);
                for member in &block.items {
                    if let ImplItem::Fn(method) = member {
                        add(format!("{owner}::{}", method.sig.ident), method.span());
                    }
                }
                match &block.trait_ {
                    Some((_, path, _)) => format!("{} for {owner}", last_name(path)),
                    None => format!("impl {owner}"),
                }
            }
            _ => continue,
        };
        add(name, item.span());
    }
    Ok(found)
}

fn last_name(path: &syn::Path) -> String {
    path.segments
        .last()
        .map(|segment| segment.ident.to_string())
        .unwrap_or_default()
}

fn cut(source: &str, names: &[&str]) -> Result<Vec<Range<usize>>> {
    let items = items(source).context("it is not valid Rust")?;
    let find = |name: &&str| {
        let item = items.iter().find(|item| item.name == *name);
        item.map(|item| item.lines.clone())
            .with_context(|| format!("it has no `{name}`"))
    };
    names.iter().map(find).collect()
}

/// The named items of the file at `path`, with their real line numbers.
pub fn render(course: &Course, path: &str, names: &[&str]) -> Result<String> {
    let source = course.read(path)?;
    let ranges = cut(&source, names).with_context(|| format!("cannot quote {path}"))?;
    let lines = highlight::lines(&source, Language::Rust);
    let mut rows = String::new();
    let mut shown_up_to = None;
    for mut range in ranges {
        match shown_up_to.replace(range.end) {
            // Neighbours keep the blank line between them. Elsewhere, a mark shows the cut.
            Some(end) if end + 1 == range.start => range.start = end,
            Some(_) => rows += "<span class=\"gap\">\n</span>",
            None => {}
        }
        rows += &highlight::rows(&lines, range);
    }
    Ok(format!(
        "<figure class=\"listing\"><figcaption>{}</figcaption><pre class=\"code\">{}</pre></figure>",
        escape(path),
        rows,
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOURCE: &str = "\
/// Waits.
#[derive(Clone)]
struct Waiter<T>(T);

impl<T> std::future::Future for Waiter<T> {
    /// Has a } in its comment.
    fn poll() {
        let _ = \"}\";
    }
}
";

    #[test]
    fn an_item_comes_with_its_comment_and_attributes() {
        let names = ["Waiter", "Future for Waiter", "Waiter::poll"];
        assert_eq!(cut(SOURCE, &names).unwrap(), [0..3, 4..10, 5..9]);
    }

    #[test]
    fn a_name_that_is_gone_is_an_error() {
        let error = cut(SOURCE, &["Waiter::wake"]).unwrap_err();
        assert_eq!(error.to_string(), "it has no `Waiter::wake`");
    }
}
