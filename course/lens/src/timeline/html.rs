//! The few pieces of HTML that the timeline and the book share.

/// Makes `text` safe inside an element or a double-quoted attribute.
pub fn escape(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    pulldown_cmark_escape::escape_html(&mut safe, text).expect("a String takes any write");
    safe
}

/// Escapes `text`, and sets what stands between backticks as code.
pub(super) fn sentence(text: &str) -> String {
    let piece = |(index, piece)| match index % 2 {
        0 => escape(piece),
        _ => format!("<code>{}</code>", escape(piece)),
    };
    text.split('`').enumerate().map(piece).collect()
}

/// `1 line`, `2 lines`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `58 B`, `64 KiB`, `1.5 MiB`.
pub(super) fn size(bytes: u64) -> String {
    match bytes {
        ..10_000 => format!("{bytes} B"),
        10_000..0x10_0000 => format!("{} KiB", bytes >> 10),
        _ => format!("{:.1} MiB", (bytes >> 10) as f64 / 1024.0),
    }
}
