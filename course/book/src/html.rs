//! The few pieces of HTML that every part of the book shares.

/// Makes `text` safe inside an element or a double-quoted attribute.
pub fn escape(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    pulldown_cmark_escape::escape_html(&mut safe, text).expect("a String takes any write");
    safe
}

/// Renders one line of Markdown, without the paragraph around it. HTML in it stays text.
pub fn inline(markdown: &str) -> String {
    use pulldown_cmark::{Event, Parser, Tag, TagEnd};
    let events = Parser::new(markdown).filter_map(|event| match event {
        Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph) => None,
        Event::Html(text) | Event::InlineHtml(text) => Some(Event::Text(text)),
        other => Some(other),
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

/// Stands in for a part that could not be made, or warns of one that came out wrong.
pub fn marked(problem: &str) -> String {
    format!(
        "<aside class=\"marked\"><b>⚠ This part does not match your checkout</b><pre>{}</pre></aside>",
        escape(problem)
    )
}

/// `1 line`, `2 lines`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
