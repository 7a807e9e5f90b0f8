//! Makes wrong answers by machine: each is the solution with one small slip.
//!
//! It works on tokens, which reach into `select!` too, and leaves it to rustc to throw out the
//! mutants that make no sense.

use std::ops::Range;

use anyhow::{Result, anyhow};
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

/// Operators count only with a space on both sides, which tells `a < b` from `Vec<u8>`.
const OPERATORS: [(&str, &str); 12] = [
    ("<", "<="),
    ("<=", "<"),
    (">", ">="),
    (">=", ">"),
    ("==", "!="),
    ("!=", "=="),
    ("&&", "||"),
    ("||", "&&"),
    ("+", "-"),
    ("-", "+"),
    ("+=", "="),
    ("-=", "="),
];

const WORDS: [(&str, &str); 7] = [
    ("while", "if"),
    ("true", "false"),
    ("false", "true"),
    ("min", "max"),
    ("max", "min"),
    ("write_all", "write"),
    ("read_exact", "read"),
];

/// Nothing compiles without the first four, and no check can miss the rest.
const NEVER_DROPPED: [&str; 7] = ["let", "use", "const", "fn", "trace", "tracing", "println"];

pub struct Mutant {
    /// Says what was changed, in words that outlast edits to other lines.
    pub name: String,
    pub code: String,
}

/// Mutates the functions of `solution` that a learner writes: those that `starter` lacks or has
/// otherwise.
pub fn mutants(solution: &str, starter: &str) -> Result<Vec<Mutant>> {
    let tokens = solution.parse();
    let tokens = tokens.map_err(|error| anyhow!("the solution is not Rust: {error}"))?;
    let mut mutator = Mutator {
        source: solution,
        function: String::new(),
        mutants: Vec::new(),
    };
    mutator.items(tokens, starter);
    Ok(mutator.mutants)
}

struct Mutator<'a> {
    source: &'a str,
    function: String,
    mutants: Vec<Mutant>,
}

impl<'a> Mutator<'a> {
    fn items(&mut self, tokens: TokenStream, starter: &str) {
        let tokens = Vec::from_iter(tokens);
        let mut function = None;
        for (index, token) in tokens.iter().enumerate() {
            match (block(token), function) {
                (Some(_), Some(start)) if starter.contains(self.text(&tokens[start..=index])) => {}
                (Some(body), Some(start)) => {
                    self.function = self.word(&tokens, start + 1).to_owned();
                    self.group(body);
                }
                (Some(items), None) => self.items(items.stream(), starter),
                (None, _) => {}
            }
            match self.word(&tokens, index) {
                "fn" => function = function.or(Some(index)),
                word if word == ";" || block(token).is_some() => function = None,
                _ => {}
            }
        }
    }

    fn group(&mut self, group: &Group) {
        let tokens = Vec::from_iter(group.stream());
        let mut start = 0;
        for (index, token) in tokens.iter().enumerate() {
            let first = self.word(&tokens, start);
            let (word, next) = (self.word(&tokens, index), self.word(&tokens, index + 1));
            let range = token.span().byte_range();
            match token {
                TokenTree::Group(inner) => self.group(inner),
                _ if word == "?" && next == ";" && first != "let" => self.add(range, ""),
                _ if word == "?" => self.add(range, ".unwrap_or_default()"),
                // A guard or a permit that is bound to `_` is dropped at once.
                _ if first == "let" && index == start + 1 && word.starts_with('_') => {
                    self.add(range, "_");
                }
                _ => self.swap(range),
            }

            let is_block = ["if", "while", "for", "loop", "match"].contains(&first);
            let ends_block = is_block && block(token).is_some() && !["else", ";"].contains(&next);
            if group.delimiter() == Delimiter::Brace && (word == ";" || ends_block) {
                if !NEVER_DROPPED.contains(&first) {
                    self.add(range_of(&tokens[start..=index]), "");
                }
                start = index + 1;
            }
        }
    }

    fn swap(&mut self, token: Range<usize>) {
        let (before, rest) = self.source.split_at(token.start);
        let spaced = rest
            .split_whitespace()
            .next()
            .filter(|_| before.ends_with(' '));
        let word = &self.source[token.clone()];
        let operators = OPERATORS.iter().filter(|(old, _)| spaced == Some(old));
        for (old, new) in operators.chain(WORDS.iter().filter(|(old, _)| *old == word)) {
            self.add(token.start..token.start + old.len(), new);
        }
        if word == "!" && before.ends_with([' ', '(']) && !rest.starts_with("!=") {
            self.add(token, "");
        } else if ["wake", "wake_by_ref"].contains(&word) && rest[word.len()..].starts_with("(),") {
            // The arm of a `match`, which is no statement.
            let receiver = before.rfind("=> ").map_or(token.start, |arrow| arrow + 3);
            self.add(receiver..token.end + 2, "()");
        }
    }

    fn add(&mut self, range: Range<usize>, new: &str) {
        let (before, old) = (&self.source[..range.start], &self.source[range.clone()]);
        let line = self.source[before.rfind('\n').map_or(0, |end| end + 1)..].lines();
        let line = line.into_iter().next().unwrap_or_default().trim();
        let change = match new {
            _ if old == new => return,
            "" if old.len() > 1 => "drop".to_owned(),
            "" => format!("drop `{old}` in"),
            _ => format!("`{old}` to `{new}` in"),
        };
        let name = format!("{}: {change} `{line}`", self.function);
        let alike = self.mutants.iter().filter(|it| it.name.starts_with(&name));
        let name = match alike.count() {
            0 => name,
            earlier => format!("{name} ({})", earlier + 1),
        };
        let code = [before, new, &self.source[range.end..]].concat();
        self.mutants.push(Mutant { name, code });
    }

    fn word(&self, tokens: &[TokenTree], index: usize) -> &'a str {
        tokens.get(index..=index).map_or("", |one| self.text(one))
    }

    fn text(&self, tokens: &[TokenTree]) -> &'a str {
        &self.source[range_of(tokens)]
    }
}

fn range_of(tokens: &[TokenTree]) -> Range<usize> {
    tokens[0].span().byte_range().start..tokens[tokens.len() - 1].span().byte_range().end
}

fn block(token: &TokenTree) -> Option<&Group> {
    match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => Some(group),
        _ => None,
    }
}

#[test]
fn each_slip_is_made_in_what_the_learner_writes() {
    let given = "fn given() {\n    a();\n}\n";
    let solution = "impl A {\n    fn f<T>(x: Vec<T>) {
        // é: while a < b
        let _guard = lock()?;
        while !done && n < 3 {
            send(\"?\")?;
        }
        match x {
            Some(waker) => waker.wake(),
        }
    }\n}\n";
    let mutants = mutants(&format!("{given}{solution}"), given).unwrap();
    let expected = [
        "f: `_guard` to `_` in `let _guard = lock()?;`",
        "f: `?` to `.unwrap_or_default()` in `let _guard = lock()?;`",
        "f: `while` to `if` in `while !done && n < 3 {`",
        "f: drop `!` in `while !done && n < 3 {`",
        "f: `&&` to `||` in `while !done && n < 3 {`",
        "f: `<` to `<=` in `while !done && n < 3 {`",
        "f: drop `?` in `send(\"?\")?;`",
        "f: drop `send(\"?\")?;`",
        "f: drop `while !done && n < 3 {`",
        "f: `waker.wake()` to `()` in `Some(waker) => waker.wake(),`",
        "f: drop `match x {`",
    ];
    assert_eq!(Vec::from_iter(mutants.iter().map(|it| &it.name)), expected);
    assert!(mutants[5].code.contains("while !done && n <= 3 {"));
}
