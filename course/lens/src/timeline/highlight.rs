//! Colours Rust and Python.
//!
//! It works in words, not in finished HTML, because the diff marks changes word by word.

use std::ops::Range;

use super::html::escape;

/// What a text is written in.
#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    /// Anything that is not Python.
    Rust,
    /// The twins and the pairs.
    Python,
}

impl Language {
    /// Goes by a file's name.
    pub fn of(path: &str) -> Self {
        if path.ends_with(".py") {
            Self::Python
        } else {
            Self::Rust
        }
    }
}

/// A name, a run of spaces or one other character, with the CSS class that colours it.
#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    /// As it stands in the source.
    pub text: &'a str,
    class: &'static str,
}

/// The words of a line, without its end.
pub type Line<'a> = Vec<Word<'a>>;

const RUST_KEYWORDS: &str = "as async await break const continue crate dyn else enum false fn for \
    if impl in let loop match mod move mut pub ref return self static struct super trait true \
    type use where while";
const PYTHON_KEYWORDS: &str = "and as assert async await break class continue def del elif else \
    except False finally for from global if import in is lambda None nonlocal not or pass raise \
    return self True try while with yield";

/// How each kind of comment (`c`) and literal (`s`) opens and closes. Longer openings come first.
type Prose = (&'static str, &'static str, &'static str);
const RUST_PROSE: &[Prose] = &[
    ("//", "\n", "c"),
    ("/*", "*/", "c"),
    ("r#\"", "\"#", "s"),
    ("b\"", "\"", "s"),
    ("\"", "\"", "s"),
    ("b'", "'", "s"),
    ("'", "'", "s"),
];
const PYTHON_PROSE: &[Prose] = &[
    ("#", "\n", "c"),
    ("\"\"\"", "\"\"\"", "c"),
    ("b\"", "\"", "s"),
    ("f\"", "\"", "s"),
    ("\"", "\"", "s"),
    ("'", "'", "s"),
];

/// Splits `source` into lines of coloured words. Any text will do, so a broken file still shows.
pub fn lines(source: &str, language: Language) -> Vec<Line<'_>> {
    let keywords = match language {
        Language::Rust => RUST_KEYWORDS,
        Language::Python => PYTHON_KEYWORDS,
    };
    let keywords: Vec<_> = keywords.split(' ').collect();
    let (mut all, mut rest) = (Vec::new(), source);
    while let Some(text) = words(rest).next() {
        let (length, class) = prose(rest, language)
            .unwrap_or_else(|| (text.len(), class(text, &rest[text.len()..], &keywords)));
        all.extend(words(&rest[..length]).map(|text| Word { text, class }));
        rest = &rest[length..];
    }

    let mut lines: Vec<_> = all
        .split(|word| word.text == "\n")
        .map(<[_]>::to_vec)
        .collect();
    lines.pop_if(|last| last.is_empty());
    lines
}

/// The length and class of the comment or literal that `text` begins with, if it does.
fn prose(text: &str, language: Language) -> Option<(usize, &'static str)> {
    let kinds = match language {
        Language::Rust => RUST_PROSE,
        Language::Python => PYTHON_PROSE,
    };
    let &(open, close, class) = kinds.iter().find(|kind| text.starts_with(kind.0))?;
    let mut inside = text[open.len()..].chars();
    let is_char = text[open.len()..].starts_with('\\') || inside.clone().nth(1) == Some('\'');
    if language == Language::Rust && open == "'" && !is_char {
        return None; // A lifetime.
    }
    while !inside.as_str().starts_with(close) {
        match inside.next() {
            Some('\\') if class == "s" && close.len() == 1 => drop(inside.next()),
            Some(_) => {}
            None => return Some((text.len(), class)),
        }
    }
    Some((text.len() - inside.as_str().len() + close.len(), class))
}

fn class(word: &str, after: &str, keywords: &[&str]) -> &'static str {
    match word.chars().next().unwrap_or(' ') {
        '0'..='9' => "n",
        first if !first.is_alphabetic() && first != '_' => "",
        _ if keywords.contains(&word) => "k",
        'A'..='Z' => "t",
        _ if after.starts_with(['(', '!']) => "f",
        _ => "",
    }
}

fn words(mut text: &str) -> impl Iterator<Item = &str> {
    let in_name = |c: char| c.is_alphanumeric() || c == '_';
    std::iter::from_fn(move || {
        let end = match text.chars().next()? {
            ' ' => text.find(|c| c != ' '),
            first if in_name(first) => text.find(|c| !in_name(c)),
            first => Some(first.len_utf8()),
        };
        let (word, rest) = text.split_at(end.unwrap_or(text.len()));
        text = rest;
        Some(word)
    })
}

/// The HTML of some words.
pub fn paint(words: &[Word]) -> String {
    let mut html = String::new();
    for run in words.chunk_by(|a, b| a.class == b.class) {
        let text = escape(&run.iter().map(|word| word.text).collect::<String>());
        match run[0].class {
            // A long chain of calls has no spaces to wrap at.
            "" => html += &text.replace(").", ")<wbr>."),
            class => html += &format!("<span class=\"{class}\">{text}</span>"),
        }
    }
    html
}

/// One line of a listing. Unless `anchor` is empty, its number is a link to it, as `#ANCHOR12`.
pub fn row(anchor: &str, number: usize, line: &[Word], html: &str) -> String {
    // `--in` lets a line that must wrap go on under its own indentation.
    let indent = line.first().filter(|word| word.text.starts_with(' '));
    let indent = indent.map_or(0, |word| word.text.len());
    let link = match &escape(anchor)[..] {
        "" => String::new(),
        anchor => format!(
            "<a id=\"{anchor}{number}\" href=\"#{anchor}{number}\" tabindex=\"-1\" aria-hidden=\"true\"></a>"
        ),
    };
    format!(
        "<span class=\"line\" data-n=\"{number}\" style=\"--in:{indent}\">{link}{html}\n</span>"
    )
}

/// The lines in `range`, numbered as in their file.
pub fn rows(anchor: &str, lines: &[Line], range: Range<usize>) -> String {
    range
        .map(|index| row(anchor, index + 1, &lines[index], &paint(&lines[index])))
        .collect()
}

/// A whole text as a numbered block.
pub fn block(anchor: &str, source: &str, language: Language) -> String {
    let lines = lines(source, language);
    format!(
        "<pre class=\"code\">{}</pre>",
        rows(anchor, &lines, 0..lines.len())
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn painted(source: &str) -> Vec<String> {
        lines(source, Language::Rust)
            .iter()
            .map(|line| paint(line))
            .collect()
    }

    #[test]
    fn slashes_in_a_string_start_no_comment() {
        assert_eq!(
            painted("\"http://a\" // <b>"),
            [r#"<span class="s">&quot;http://a&quot;</span> <span class="c">// &lt;b&gt;</span>"#]
        );
    }

    #[test]
    fn a_lifetime_is_no_literal() {
        assert!(!painted("fn f<'a>(x: &'a u8)")[0].contains("\"s\""));
    }

    #[test]
    fn no_character_is_lost() {
        let source = "let é = \"open\n\n  ends\"; '\\'' /* never closed\n\tπ";
        let lines = lines(source, Language::Rust);
        let text: Vec<String> = lines
            .iter()
            .map(|l| l.iter().map(|w| w.text).collect())
            .collect();
        assert_eq!(text.join("\n"), source);
    }
}
