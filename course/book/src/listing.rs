//! Cuts items out of a Rust file by name, so that the source needs no markers.

use std::ops::Range;

use anyhow::{Context, Result};
use lens::timeline::highlight::{self, Language};
use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::{ImplItem, Item, TraitItem, Type};

use crate::course::Course;
use crate::html::escape;

/// A name that a listing can ask for. Lines count from 0.
pub struct Named {
    pub name: String,
    /// With its doc comment.
    pub lines: Range<usize>,
    /// The lines that open and close the `impl` or `trait` around it.
    pub owner: Option<[Range<usize>; 2]>,
}

/// The items of a file: `main`, `Waiter`, `Waiter::wake`, `impl Waiter`, `Future for Waiter`, and
/// `pin_project!` for whatever that macro wraps.
pub fn items(source: &str) -> Result<Vec<Named>> {
    let lines = |from: Span, to: Span| from.start().line - 1..to.end().line;
    let mut found = Vec::new();
    let mut add = |name: String, span: Span, owner: Option<(Span, &syn::token::Brace)>| {
        let owner = owner.map(|(keyword, braces)| {
            let (open, close) = (braces.span.open(), braces.span.close());
            [lines(keyword, open), lines(close, close)]
        });
        let lines = lines(span, span);
        found.push(Named { name, lines, owner });
    };
    for item in syn::parse_file(source)?.items {
        let name = match &item {
            Item::Const(item) => item.ident.to_string(),
            Item::Enum(item) => item.ident.to_string(),
            Item::Fn(item) => item.sig.ident.to_string(),
            Item::Macro(item) => format!("{}!", last_name(&item.mac.path)),
            Item::Static(item) => item.ident.to_string(),
            Item::Struct(item) => item.ident.to_string(),
            Item::Type(item) => item.ident.to_string(),
            Item::Trait(block) => {
                for member in &block.items {
                    if let TraitItem::Fn(method) = member {
                        let name = format!("{}::{}", block.ident, method.sig.ident);
                        add(
                            name,
                            method.span(),
                            Some((block.ident.span(), &block.brace_token)),
                        );
                    }
                }
                block.ident.to_string()
            }
            Item::Impl(block) => {
                let Type::Path(owner) = &*block.self_ty else {
                    continue;
                };
                let owner = last_name(&owner.path);
                for member in &block.items {
                    if let ImplItem::Fn(method) = member {
                        let name = format!("{owner}::{}", method.sig.ident);
                        add(
                            name,
                            method.span(),
                            Some((block.impl_token.span, &block.brace_token)),
                        );
                    }
                }
                match &block.trait_ {
                    Some((_, path, _)) => format!("{} for {owner}", last_name(path)),
                    None => format!("impl {owner}"),
                }
            }
            _ => continue,
        };
        add(name, item.span(), None);
    }
    Ok(found)
}

fn last_name(path: &syn::Path) -> String {
    let last = path.segments.last();
    last.map(|it| it.ident.to_string()).unwrap_or_default()
}

/// The lines to show. A method comes inside its `impl`, or it would read as another type's.
fn cut(source: &str, names: &[&str]) -> Result<Vec<Range<usize>>> {
    let items = items(source).context("it is not valid Rust")?;
    let find = |name: &&str| {
        let item = items.iter().find(|item| item.name == *name);
        item.with_context(|| format!("it has no `{name}`"))
    };
    let wanted = names.iter().map(find).collect::<Result<Vec<_>>>()?;
    let mut ranges = Vec::new();
    for siblings in wanted.chunk_by(|a, b| a.owner == b.owner) {
        let (open, close) = siblings[0].owner.clone().map(Into::into).unzip();
        let own = siblings.iter().map(|item| item.lines.clone());
        ranges.extend(open.into_iter().chain(own).chain(close));
    }
    Ok(ranges)
}

/// The named items of the file at `path`, or else all of it, with their real line numbers.
pub fn render(course: &Course, path: &str, names: &[&str]) -> Result<String> {
    let source = course.read(path)?;
    let lines = highlight::lines(&source, Language::of(path));
    let ranges = match names {
        [] => std::iter::once(0..lines.len()).collect(),
        _ => cut(&source, names).with_context(|| format!("cannot quote {path}"))?,
    };
    let mut rows = String::new();
    let mut shown_up_to = None;
    for mut range in ranges {
        match shown_up_to.replace(range.end) {
            // Neighbours keep the blank line between them. Elsewhere, a mark shows the cut.
            Some(end) if (end..end + 2).contains(&range.start) => range.start = end,
            Some(_) => rows += "<span class=\"gap\">\n</span>",
            None => {}
        }
        rows += &highlight::rows(&format!("{path}-L"), &lines, range);
    }
    Ok(format!(
        "<figure class=\"listing\"><figcaption>{}</figcaption><pre class=\"code\">{rows}</pre></figure>",
        escape(path),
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
        let names = ["Waiter", "Future for Waiter"];
        assert_eq!(cut(SOURCE, &names).unwrap(), [0..3, 4..10]);
    }

    #[test]
    fn a_method_comes_inside_its_impl() {
        assert_eq!(cut(SOURCE, &["Waiter::poll"]).unwrap(), [4..5, 5..9, 9..10]);
    }

    #[test]
    fn a_name_that_is_gone_is_an_error() {
        let error = cut(SOURCE, &["Waiter::wake"]).unwrap_err();
        assert_eq!(error.to_string(), "it has no `Waiter::wake`");
    }
}
