//! Reads a page's Markdown for what mdBook cannot render.

use lens::timeline::highlight::Language;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

pub enum Directive {
    /// The text between `{{#` and `}}`.
    Line(String),
    Code(String, Language),
}

/// Replaces each paragraph that is a `{{#directive}}`, and each block of Rust or Python.
pub fn cut_out(markdown: &str, mut replace: impl FnMut(Directive) -> String) -> String {
    let (mut result, mut done) = (String::new(), 0);
    let mut events = Parser::new(markdown).into_offset_iter();
    while let Some((event, range)) = events.next() {
        let text = markdown[range.clone()].trim_end();
        let directive = match event {
            Event::Start(Tag::Paragraph) => {
                let line = text
                    .strip_prefix("{{#")
                    .and_then(|rest| rest.strip_suffix("}}"));
                let Some(line) = line else { continue };
                Directive::Line(line.split_whitespace().collect::<Vec<_>>().join(" "))
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                let language = match info.split(',').next() {
                    Some("rust") => Language::Rust,
                    Some("python") => Language::Python,
                    _ => continue,
                };
                let lines = events.by_ref().map_while(|(event, _)| match event {
                    Event::Text(text) => Some(text.into_string()),
                    _ => None,
                });
                Directive::Code(lines.collect(), language)
            }
            _ => continue,
        };
        result += &markdown[done..range.start];
        result += &replace(directive);
        done = range.start + text.len();
    }
    result + &markdown[done..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_directive_that_is_only_quoted_stays() {
        let quoted = "Write `{{#run v1}}`.\n\n```text\n{{#run v2}}\n```\n\n";
        let result = cut_out(
            &format!("{quoted}{{{{#run\r\nv3}}}}\r\n"),
            |directive| match directive {
                Directive::Line(line) | Directive::Code(line, _) => format!("[{line}]"),
            },
        );
        assert_eq!(result, format!("{quoted}[run v3]\r\n"));
    }
}
