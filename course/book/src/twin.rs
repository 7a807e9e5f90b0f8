//! A step beside its twin.py. The two share their names, so each Python class or function goes
//! beside the Rust of the same name.

use std::ops::Range;

use anyhow::Result;
use lens::timeline::highlight::{self, Language, Line};
use lens::tools::steps::Step;

use crate::course::Course;
use crate::html::escape;
use crate::listing;
use crate::stand_ins::StandIns;

/// A function, a method, a constant or the head of a type, with the loose lines around it.
#[derive(Clone, Debug, PartialEq)]
struct Piece {
    /// `fetch`, `Reader`, and `Reader::feed` or `Reader.feed`. Empty for the top of a file.
    name: String,
    lines: Range<usize>,
}

/// One row of the view. At least one side is there.
struct Row {
    file: usize,
    rust: Option<Piece>,
    python: Option<Piece>,
}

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

/// The pieces of all `sources` in their order, with those of `twin` beside or between them.
fn align(sources: &[String], lib: Option<usize>, twin: &str) -> Vec<Row> {
    let mut rows = Vec::new();
    for (file, source) in sources.iter().enumerate() {
        let pieces = rust_pieces(source).into_iter();
        rows.extend(pieces.map(|it| Row {
            file,
            rust: Some(it),
            python: None,
        }));
    }
    let mut last = 0;
    for piece in python_pieces(twin) {
        let name = piece.name.replace('.', "::").replace("__init__", "new");
        let home = rows.get(last).map(|row| row.file);
        let free = |is_it: &dyn Fn(&str, usize) -> bool| {
            let is_it = |row: &Row| {
                row.rust
                    .as_ref()
                    .is_some_and(|it| is_it(&it.name, row.file))
            };
            rows.iter()
                .position(|row| row.python.is_none() && is_it(row))
        };
        // Rust may split a class in two, as it does the reader, but keeps both in one file.
        let method = name.rfind("::").map(|at| &name[at..]);
        let found = free(&|other, file| other == name && (!name.is_empty() || Some(file) == lib))
            .or_else(|| {
                free(&|other, file| {
                    Some(file) == home && method.is_some_and(|it| other.ends_with(it))
                })
            });
        last = found.unwrap_or_else(|| {
            let at = rows.len().min(last + 1);
            rows.insert(
                at,
                Row {
                    file: home.unwrap_or(0),
                    rust: None,
                    python: None,
                },
            );
            at
        });
        rows[last].python = Some(piece);
    }
    rows
}

fn rust_pieces(source: &str) -> Vec<Piece> {
    // A file that does not parse is still shown, in one piece.
    let items = listing::items(source).unwrap_or_default();
    let mut starts: Vec<(usize, String)> = Vec::new();
    for item in &items {
        // An `impl` follows its methods in `items`, and its first line goes with the first of them.
        match starts.iter_mut().find(|start| start.0 >= item.lines.start) {
            Some(method) => method.0 = item.lines.start,
            None => starts.push((item.lines.start, item.name.clone())),
        }
    }
    pieces(source, starts)
}

fn python_pieces(source: &str) -> Vec<Piece> {
    let lines: Vec<_> = source.lines().collect();
    let (mut starts, mut class) = (Vec::new(), None);
    for (index, line) in lines.iter().enumerate() {
        let words = line.trim_start().trim_start_matches("async ");
        let indent = line.len() - line.trim_start().len();
        let name = |text: &'_ str| {
            text.split(['(', ':', '[', ' '])
                .next()
                .unwrap_or_default()
                .to_owned()
        };
        let name = match (words.split_once(' '), indent, &class) {
            (Some(("class", rest)), 0, _) => class.insert(name(rest)).clone(),
            (Some(("def", rest)), 4, Some(class)) => format!("{class}.{}", name(rest)),
            (Some(("def", rest)), 0, _) => {
                class = None;
                name(rest)
            }
            (Some((constant, rest)), 0, _) if rest.starts_with("= ") => constant.to_owned(),
            _ => continue,
        };
        let is_attached = |line: &&&str| line.trim_start().starts_with(['@', '#']);
        starts.push((
            index - lines[..index].iter().rev().take_while(is_attached).count(),
            name,
        ));
    }
    pieces(source, starts)
}

/// Cuts `source` at each of `starts`.
fn pieces(source: &str, mut starts: Vec<(usize, String)>) -> Vec<Piece> {
    starts.insert(0, (0, String::new()));
    let ends: Vec<_> = starts.iter().skip(1).map(|next| next.0).collect();
    let ends = ends.into_iter().chain([source.lines().count()]);
    let pieces = starts
        .into_iter()
        .zip(ends)
        .map(|((start, name), end)| Piece {
            name,
            lines: start..end,
        });
    pieces.filter(|piece| !piece.lines.is_empty()).collect()
}

#[test]
fn a_method_meets_its_namesake_even_in_another_type() {
    let rust = "struct Reader;\nimpl Reader {\n fn read() {}\n}\nimpl Feeder {\n fn feed() {}\n}\n";
    let twin = "class Reader:\n    def feed(): ...\n\n    def own(): ...\n    @x\n    async def read(): ...\n";
    let side =
        |piece: Option<Piece>| piece.map_or("-".into(), |it| format!("{} {:?}", it.name, it.lines));
    let rows = align(&[rust.into()], None, twin).into_iter();
    assert_eq!(
        Vec::from_iter(rows.map(|row| side(row.rust) + " | " + &side(row.python))),
        [
            "Reader 0..1 | Reader 0..1",
            "Reader::read 1..4 | Reader.read 4..6",
            "Feeder::feed 4..7 | Reader.feed 1..3",
            "- | Reader.own 3..4",
        ]
    );
}
