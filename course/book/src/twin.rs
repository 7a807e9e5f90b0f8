//! A step beside its twin.py. The two share their names, so each Python class or function goes
//! beside the Rust file that defines the same name.

use anyhow::Result;

use crate::course::{Course, Step};
use crate::highlight::{self, Language};
use crate::html::escape;
use crate::listing;

pub fn render(course: &Course, step: Step) -> Result<String> {
    let twin = course.read(&format!("{}/twin.py", step.name))?;
    let mut files = Vec::new();
    for name in course.sources(step) {
        let source = course.read(&format!("{}/src/{name}", step.name))?;
        // A file that does not parse is still shown, with nothing beside it.
        let items = listing::items(&source).unwrap_or_default();
        files.push((name, source, items));
    }

    // For each file, the lines of Python that belong beside it.
    let mut beside = vec![Vec::new(); files.len()];
    let file_named = |name: &str| files.iter().position(|file| file.0 == name);
    let mut current = file_named("lib.rs");
    for (index, line) in twin.lines().enumerate() {
        if let Some(name) = defined_by(line) {
            let home = files
                .iter()
                .position(|file| file.2.iter().any(|item| item.name == name));
            current = home.or(file_named("main.rs"));
        }
        if let Some(file) = current {
            beside[file].push(index);
        }
    }

    let python = highlight::lines(&twin, Language::Python);
    let mut sections: Vec<_> = files.iter().zip(beside).collect();
    sections.sort_by_key(|(_, lines)| lines.first().copied().unwrap_or(usize::MAX));
    let section = |((name, source, _), lines): (&(String, String, _), Vec<usize>)| {
        let (open, note) = match lines[..] {
            [] => ("", "has no counterpart in twin.py"),
            _ => (" open", "beside twin.py"),
        };
        let rows: String = lines
            .iter()
            .map(|&n| highlight::rows(&python, n..n + 1))
            .collect();
        format!(
            "<details class=\"file\" id=\"{name}\"{open}><summary><code>{name}</code> \
             <small>{note}</small></summary><div class=\"two\"><div data-label=\"Rust\">{}</div>\
             <div data-label=\"Python\"><pre class=\"code\">{rows}</pre></div></div></details>",
            highlight::block(source, Language::Rust),
            name = escape(name),
        )
    };
    Ok(sections.into_iter().map(section).collect())
}

/// The name that a top-level `class` or `def` line defines.
fn defined_by(line: &str) -> Option<&str> {
    let rest = ["class ", "def ", "async def "]
        .iter()
        .find_map(|word| line.strip_prefix(word))?;
    rest.split(['(', ':', '[']).next()
}
