//! Makes a single file fit for the lens, with every line where it was.

use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// Puts `#[lens::watch]` on each item that can hold code. The copy is compiled elsewhere, so its
/// modules are pointed back to `dir`. Text that is not Rust is left for rustc to explain.
pub fn watched(text: &str, dir: &Path) -> String {
    let mut text = text.trim_start_matches('\u{feff}').to_owned();
    let tokens = Vec::from_iter(text.parse::<TokenStream>().unwrap_or_default());
    let ends_an_item = |token: &TokenTree| match token {
        TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
        token => token.to_string() == ";",
    };
    let items = Vec::from_iter(tokens.split_inclusive(ends_an_item));
    for item in items.into_iter().rev() {
        // Attributes have no words outside their brackets.
        let words = item.iter().filter(|it| matches!(it, TokenTree::Ident(_)));
        let Some(first) = words.clone().next() else {
            continue;
        };
        let qualifiers = ["pub", "const", "async", "unsafe", "extern"];
        let mut words = words
            .map(TokenTree::to_string)
            .filter(|it| !qualifiers.contains(&&it[..]));
        let has_body = matches!(item.last(), Some(TokenTree::Group(_)));
        let attribute = match (words.next().as_deref(), words.next()) {
            (Some("fn" | "impl" | "trait" | "mod"), _) if has_body => "#[lens::watch] ".to_owned(),
            (Some("mod"), Some(name)) => {
                let file = Some(dir.join(format!("{name}.rs"))).filter(|file| file.exists());
                format!(
                    "#[path = {:?}] ",
                    file.unwrap_or(dir.join(name).join("mod.rs"))
                )
            }
            _ => continue,
        };
        text.insert_str(first.span().byte_range().start, &attribute);
    }
    text
}

#[test]
fn only_items_with_code_are_watched_and_no_line_moves() {
    let text = "\u{feff}//! é\r\nuse a::{b};\r\nconst F: fn() = || {};\r\n#[tokio::main]\r\npub async fn main() {}";
    assert_eq!(
        watched(text, Path::new("")),
        text[3..].replace("pub async", "#[lens::watch] pub async")
    );
}
