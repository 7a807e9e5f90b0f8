//! Matches a step's Rust with its twin.py. The two share their names, so each Python class or
//! function goes beside the Rust of the same name.

use std::ops::Range;

use crate::listing;

/// A function, a method, a constant or the head of a type, with the loose lines around it.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    /// `fetch`, `Reader`, and `Reader::feed` or `Reader.feed`. Empty for the top of a file.
    pub name: String,
    pub lines: Range<usize>,
}

/// One row of the view. At least one side is there.
pub struct Row {
    pub file: usize,
    pub rust: Option<Piece>,
    pub python: Option<Piece>,
}

/// The pieces of all `sources` in their order, with those of `twin` beside or between them.
pub fn align(sources: &[String], lib: Option<usize>, twin: &str) -> Vec<Row> {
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
