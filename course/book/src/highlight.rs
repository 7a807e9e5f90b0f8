//! Colours Rust and Python.
//!
//! It works in words, not in finished HTML, because the diff marks changes word by word.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::html::escape;

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Rust,
    Python,
}

impl Language {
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
    pub text: &'a str,
    class: &'static str,
}

pub type Line<'a> = Vec<Word<'a>>;

const RUST_KEYWORDS: &str = "as async await break const continue crate dyn else enum false fn for \
    if impl in let loop match mod move mut pub ref return self static struct super trait true \
    type use where while";
const PYTHON_KEYWORDS: &str = "and as assert async await break class continue def del elif else \
    except False finally for from global if import in is lambda None nonlocal not or pass raise \
    return self True try while with yield";

/// Comments and literals. What lies between them is code.
static RUST_PROSE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r##"//.*|(?s:/\*.*?\*/|r#".*?"#|b?"(?:[^"\\]|\\.)*")|b?'(?:[^'\\\n]|\\.)'"##;
    Regex::new(pattern).expect("a valid pattern")
});
static PYTHON_PROSE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"#.*|(?s:""".*?""")|[bf]?"(?:[^"\\\n]|\\.)*"|[bf]?'(?:[^'\\\n]|\\.)*'"#;
    Regex::new(pattern).expect("a valid pattern")
});

/// Splits `source` into lines of coloured words. Any text will do, so a broken file still shows.
pub fn lines(source: &str, language: Language) -> Vec<Line<'_>> {
    let (prose, keywords) = match language {
        Language::Rust => (&RUST_PROSE, RUST_KEYWORDS),
        Language::Python => (&PYTHON_PROSE, PYTHON_KEYWORDS),
    };
    let keywords: Vec<_> = keywords.split(' ').collect();
    let mut all = Vec::new();
    let mut done = 0;
    for found in prose.find_iter(source) {
        all.extend(code(&source[done..found.start()], &keywords));
        let is_comment = ["/", "#", "\"\"\""]
            .iter()
            .any(|s| found.as_str().starts_with(s));
        let class = if is_comment { "c" } else { "s" };
        all.extend(words(found.as_str()).map(|text| Word { text, class }));
        done = found.end();
    }
    all.extend(code(&source[done..], &keywords));

    let mut lines: Vec<_> = all
        .split(|word| word.text == "\n")
        .map(<[_]>::to_vec)
        .collect();
    lines.pop_if(|last| last.is_empty());
    lines
}

fn code<'a>(source: &'a str, keywords: &[&str]) -> impl Iterator<Item = Word<'a>> {
    let mut words = words(source).peekable();
    std::iter::from_fn(move || {
        let text = words.next()?;
        let class = match text.chars().next()? {
            '0'..='9' => "n",
            first if !first.is_alphabetic() && first != '_' => "",
            _ if keywords.contains(&text) => "k",
            'A'..='Z' => "t",
            _ if matches!(words.peek(), Some(&"(" | &"!")) => "f",
            _ => "",
        };
        Some(Word { text, class })
    })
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

/// One line of a listing. `--in` lets a line that must wrap go on under its own indentation.
pub fn row(number: usize, line: &[Word], html: &str) -> String {
    let indent = line
        .first()
        .filter(|word| word.text.starts_with(' '))
        .map_or(0, |w| w.text.len());
    format!("<span class=\"line\" data-n=\"{number}\" style=\"--in:{indent}\">{html}\n</span>")
}

/// The lines in `range`, numbered as in their file.
pub fn rows(lines: &[Line], range: Range<usize>) -> String {
    range
        .map(|index| row(index + 1, &lines[index], &paint(&lines[index])))
        .collect()
}

/// A whole text as a numbered block.
pub fn block(source: &str, language: Language) -> String {
    let lines = lines(source, language);
    format!("<pre class=\"code\">{}</pre>", rows(&lines, 0..lines.len()))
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
