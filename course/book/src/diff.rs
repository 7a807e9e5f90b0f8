//! Lays two versions of a file in two columns: lines aligned, changes marked within the line.

use std::ops::Range;

use lens::timeline::highlight::{self, Language, Line, Word, paint};
use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices, get_diff_ratio};

use crate::html::count;

/// Unchanged lines that stay in view on each side of a change.
const CONTEXT: usize = 3;
/// Two lines that share less than this are different lines, not one line edited.
const ALIKE: f32 = 0.5;

pub struct Diff {
    pub html: String,
    pub added: usize,
    pub removed: usize,
}

/// Lines get the addresses `#NAME-L12` on the left and `#NAME-R12` on the right.
pub fn columns(name: &str, old: &str, new: &str) -> Diff {
    let old_text: Vec<_> = old.lines().collect();
    let new_text: Vec<_> = new.lines().collect();
    let files = Files {
        left: format!("{name}-L"),
        right: format!("{name}-R"),
        old: highlight::lines(old, Language::Rust),
        new: highlight::lines(new, Language::Rust),
    };
    let ops = capture_diff_slices(Algorithm::Patience, &old_text, &new_text);
    let mut diff = Diff {
        html: String::new(),
        added: 0,
        removed: 0,
    };
    for (index, op) in ops.iter().enumerate() {
        let (tag, old, new) = op.as_tag_tuple();
        if tag == DiffTag::Equal {
            let before = if index == 0 { 0 } else { CONTEXT };
            let after = if index + 1 == ops.len() { 0 } else { CONTEXT };
            let rows: Vec<_> = old
                .zip(new)
                .map(|(old, new)| files.same(old, new))
                .collect();
            diff.html += &if ops.len() == 1 {
                rows.concat()
            } else {
                fold(&rows, before, after)
            };
        } else {
            diff.removed += old.len();
            diff.added += new.len();
            diff.html += &files.replaced(old, new);
        }
    }
    diff
}

fn fold(rows: &[String], before: usize, after: usize) -> String {
    if rows.len() <= before + after + CONTEXT {
        return rows.concat();
    }
    let hidden = &rows[before..rows.len() - after];
    format!(
        "{}<details class=\"fold\"><summary>{}</summary>{}</details>{}",
        rows[..before].concat(),
        count(hidden.len(), "unchanged line"),
        hidden.concat(),
        rows[rows.len() - after..].concat(),
    )
}

struct Files<'a> {
    left: String,
    right: String,
    old: Vec<Line<'a>>,
    new: Vec<Line<'a>>,
}

impl Files<'_> {
    fn same(&self, old: usize, new: usize) -> String {
        let html = paint(&self.old[old]);
        let cell = |side, index: usize| highlight::row(side, index + 1, &self.old[old], &html);
        let (left, right) = (cell(&self.left, old), cell(&self.right, new));
        format!("<div class=\"same\">{left}{right}</div>")
    }

    /// Puts the two most alike lines in one row, then does the same above and below them.
    fn replaced(&self, old: Range<usize>, new: Range<usize>) -> String {
        let pairs = old.clone().flat_map(|o| new.clone().map(move |n| (o, n)));
        // A pasted-in file has no edits worth finding, and comparing all its pairs takes long.
        let scored = pairs
            .take(10_000)
            .map(|(o, n)| (likeness(&self.old[o], &self.new[n]), o, n));
        let best = scored.reduce(|best, next| if next.0 > best.0 { next } else { best });
        match best {
            Some((score, o, n)) if score >= ALIKE => {
                self.replaced(old.start..o, new.start..n)
                    + &self.edited(o, n)
                    + &self.replaced(o + 1..old.end, n + 1..new.end)
            }
            _ if old.is_empty() && new.is_empty() => String::new(),
            _ => changed(
                &highlight::rows(&self.left, &self.old, old),
                &highlight::rows(&self.right, &self.new, new),
            ),
        }
    }

    fn edited(&self, o: usize, n: usize) -> String {
        let (old, new) = (&self.old[o], &self.new[n]);
        let (mut in_old, mut in_new) = (vec![true; old.len()], vec![true; new.len()]);
        let ops = word_diff(old.iter(), new.iter());
        for (index, op) in ops.iter().enumerate() {
            // A space or a comma that two changes happen to share would only cut the mark in two.
            let is_at_an_end = index == 0 || index + 1 == ops.len();
            if op.tag() == DiffTag::Equal
                && (is_at_an_end || old[op.old_range()].iter().any(is_name))
            {
                in_old[op.old_range()].fill(false);
                in_new[op.new_range()].fill(false);
            }
        }
        let (left, right) = (mark(old, &in_old, "del"), mark(new, &in_new, "ins"));
        changed(
            &highlight::row(&self.left, o + 1, old, &left),
            &highlight::row(&self.right, n + 1, new, &right),
        )
    }
}

/// Paints a line, with `tag` around each stretch of changed words.
fn mark(mut words: &[Word], is_changed: &[bool], tag: &str) -> String {
    let mut html = String::new();
    for stretch in is_changed.chunk_by(|a, b| a == b) {
        let (these, rest) = words.split_at(stretch.len());
        words = rest;
        html += &match paint(these) {
            text if stretch[0] && !text.trim().is_empty() => format!("<{tag}>{text}</{tag}>"),
            text => text,
        };
    }
    html
}

fn is_name(word: &Word) -> bool {
    word.text.starts_with(char::is_alphanumeric)
}

fn changed(old: &str, new: &str) -> String {
    format!(
        "<div class=\"changed\"><div class=\"old\">{old}</div><div class=\"new\">{new}</div></div>"
    )
}

fn word_diff<'a>(
    old: impl Iterator<Item = &'a Word<'a>>,
    new: impl Iterator<Item = &'a Word<'a>>,
) -> Vec<DiffOp> {
    let old: Vec<_> = old.map(|word| word.text).collect();
    let new: Vec<_> = new.map(|word| word.text).collect();
    capture_diff_slices(Algorithm::Myers, &old, &new)
}

/// The share of their names that two lines have in common. Punctuation makes any two lines alike.
fn likeness(old: &Line, new: &Line) -> f32 {
    let is_name = |word: &&Word| is_name(word);
    let (old, new) = (old.iter().filter(is_name), new.iter().filter(is_name));
    if !old.clone().any(|a| new.clone().any(|b| a.text == b.text)) {
        return 0.0;
    }
    get_diff_ratio(
        &word_diff(old.clone(), new.clone()),
        old.count(),
        new.count(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edited_line_meets_its_old_self_past_a_new_one() {
        let diff = columns(
            "a.rs",
            "send(host, path, old);\n",
            "other();\nsend(host, path, new);\n",
        );
        assert_eq!((diff.removed, diff.added), (1, 2));
        let last_row = diff.html.rsplit("<div class=\"changed\">").next().unwrap();
        assert!(last_row.contains("<del>old</del>") && last_row.contains("<ins>new</ins>"));
        assert!(!last_row.contains("other"));
    }

    #[test]
    fn lines_far_from_a_change_are_folded() {
        let same: String = (0..20).map(|n| format!("line{n}\n")).collect();
        let diff = columns("a.rs", &same, &format!("{same}more\n"));
        assert!(diff.html.contains("<summary>17 unchanged lines</summary>"));
    }
}
