//! Edits that turn a solution into a starter or a wrong answer, so that those cannot drift from it.

use anyhow::{Context, Result, bail};
use serde::Deserialize;

/// Puts text in place of either a function's body or a passage.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Edit {
    #[serde(rename = "fn")]
    function: Option<String>,
    find: Option<String>,
    put: String,
}

pub fn apply(source: &str, edits: &[Edit]) -> Result<String> {
    edits.iter().try_fold(source.to_owned(), |source, edit| {
        match (&edit.function, &edit.find) {
            (Some(name), None) => replace_body(&source, name, &edit.put),
            (None, Some(passage)) => {
                let start = find_once(&source, passage)?;
                let end = start + passage.len();
                Ok([&source[..start], &edit.put, &source[end..]].concat())
            }
            _ => bail!("an edit needs either `fn` or `find`"),
        }
    })
}

fn find_once(source: &str, passage: &str) -> Result<usize> {
    let places: Vec<_> = source.match_indices(passage).collect();
    match places[..] {
        [(place, _)] => Ok(place),
        _ => bail!("`{passage}` occurs {} times, not once", places.len()),
    }
}

/// Relies on rustfmt's layout: a body opens at the end of a line, and closes at the `fn`'s indent.
fn replace_body(source: &str, name: &str, body: &str) -> Result<String> {
    let generic = format!("fn {name}<");
    let start = if source.contains(&generic) {
        find_once(source, &generic)?
    } else {
        find_once(source, &format!("fn {name}("))?
    };
    let line = source[..start].rsplit('\n').next().unwrap_or_default();
    let indent = &line[..line.len() - line.trim_start().len()];
    let after = |from: usize, text: &str| {
        let offset = source[from..].find(text);
        let offset = offset.with_context(|| format!("run rustfmt on `fn {name}`"))?;
        anyhow::Ok(from + offset)
    };
    let open = after(start, "{\n")? + 1;
    let close = after(open, &format!("\n{indent}}}"))?;
    let body = textwrap::indent(body.trim_end(), &format!("{indent}    "));
    Ok(format!("{}\n{body}{}", &source[..open], &source[close..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOURCE: &str = "impl A {\n    fn one<T>(&self) {\n        if x {\n        }\n    }\n}\n";

    fn edited(edit: &str) -> Result<String> {
        apply(SOURCE, &[toml::from_str(edit)?])
    }

    #[test]
    fn a_body_is_replaced_at_its_indent() {
        let text = edited(
            r#"fn = "one"
            put = "a();\n\nb()\n""#,
        );
        let expected = "impl A {\n    fn one<T>(&self) {\n        a();\n\n        b()\n    }\n}\n";
        assert_eq!(text.unwrap(), expected);
    }

    #[test]
    fn a_passage_must_occur_exactly_once() {
        for (passage, count) in [("gone", "0 times"), ("{", "3 times")] {
            let error = edited(&format!("find = '{passage}'\nput = ''")).unwrap_err();
            assert!(error.to_string().contains(count), "{error}");
        }
    }
}
