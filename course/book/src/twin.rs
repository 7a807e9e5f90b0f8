//! A step beside its twin.py, function by function.

use anyhow::Result;
use lens::timeline::highlight::{self, Language, Line};
use lens::tools::steps::Step;

use crate::align::{Piece, Row, align};
use crate::course::Course;
use crate::html::escape;
use crate::stand_ins::StandIns;

pub fn render(course: &Course, step: Step) -> Result<String> {
    let notes = StandIns::read(course)?;
    let twin = course.read(&format!("{}/twin.py", step.name))?;
    let names = course.sources(step);
    let read = |name| course.read(&format!("{}/src/{name}", step.name));
    let sources = names.iter().map(read).collect::<Result<Vec<_>>>()?;
    let rows = align(&sources, names.iter().position(|it| it == "lib.rs"), &twin);

    let python = highlight::lines(&twin, Language::Python);
    let mut files = Vec::new();
    for rows in rows.chunk_by(|a, b| a.file == b.file) {
        let (name, source) = (&names[rows[0].file], &sources[rows[0].file]);
        let rust = highlight::lines(source, Language::Rust);
        let first = rows
            .iter()
            .filter_map(|row| Some(row.python.as_ref()?.lines.start))
            .min();
        let row = |row: &Row| {
            let own = |piece: &Option<Piece>| {
                piece.as_ref().map(|it| it.name.clone()).unwrap_or_default()
            };
            let in_rust = notes.in_rust(step, &own(&row.python));
            let in_python = notes.in_python(step, &own(&row.rust));
            format!(
                "<div class=\"two\">{}{}</div>",
                cell(&format!("{name}-L"), &rust, &row.rust, &in_rust),
                cell("twin.py-L", &python, &row.python, &in_python),
            )
        };
        let html = format!(
            "<details class=\"file twin\" id=\"{name}\"{}><summary><code>{name}</code> \
             <span class=\"stand-in\">{}</span></summary>\
             <div class=\"sides\"><b>Rust</b><b>twin.py</b></div>{}</details>",
            if first.is_some() { " open" } else { "" },
            notes.in_python(step, name),
            rows.iter().map(row).collect::<String>(),
            name = escape(name),
        );
        files.push((first.unwrap_or(usize::MAX), escape(name), html));
    }
    // In the twin's order, and last what asyncio brings along.
    files.sort();
    let link = |(first, name, _): &(usize, String, String)| {
        let kind = if *first == usize::MAX {
            "unchanged"
        } else {
            "changed"
        };
        format!("<a class=\"badge is-{kind}\" href=\"#{name}\">{name}</a>")
    };
    let links: String = files.iter().map(link).collect();
    let files: String = files.into_iter().map(|file| file.2).collect();
    Ok(format!(
        "<nav class=\"files\" aria-label=\"Files\">{links}</nav>{files}"
    ))
}

fn cell(anchor: &str, lines: &[Line], piece: &Option<Piece>, stand_in: &str) -> String {
    let Some(Piece { name, lines: range }) = piece else {
        return format!("<div class=\"stand-in\">{stand_in}</div>");
    };
    let (name, code) = (escape(name), highlight::rows(anchor, lines, range.clone()));
    format!("<div class=\"code\" data-name=\"{name}\">{code}</div>")
}
