//! Puts runs on a page: the diagram, a sentence for each row, and its source line.
//!
//! All of it is in the HTML. The script only decides which row is the current one.

use std::collections::BTreeSet;

use super::diagram::{self, Diagram};
use super::highlight::{self, Language};
use super::html::{escape, sentence};
use super::rows::{Row, rows};
use super::run::Run;
use super::shapes::HEAD;

const DIAGRAM_CSS: &str = include_str!("theme/diagram.css");

/// The style sheet that a [`player`] needs. It also sets text, listings and terminals.
pub const CSS: &str = concat!(
    include_str!("theme/diagram.css"),
    include_str!("theme/base.css"),
    include_str!("theme/timeline.css"),
);

/// The script that a [`player`] needs, to be run once, after the last of them.
pub const SCRIPT: &str = include_str!("theme/timeline.js");

/// One run, or two side by side, under one set of controls.
///
/// The address of the page keeps the reader's place under `id`. Each run opens at its first event
/// that is named `start`, or at its end for `end`, and otherwise at its beginning.
pub fn player(id: &str, runs: &[&Run], start: &str) -> String {
    let sections = runs.iter().map(|run| section(run, start, false));
    frame(id, runs.len() > 1, "", &sections.collect::<String>())
}

/// Many runs, of which the reader picks one or two. Until then it shows those that `first` names.
pub fn gallery(runs: &[&Run], first: [&str; 2]) -> String {
    let option = |run: &&Run| format!("<option>{}</option>", escape(&run.name));
    let options: String = runs.iter().map(option).collect();
    let [left, right] = first.map(escape);
    let choices = format!(
        "<span class=\"choices wide\"><label>Show <select name=\"left\" data-first=\"{left}\">{options}\
         </select></label> <label>beside <select name=\"right\" data-first=\"{right}\">\
         <option value=\"\">nothing</option>{options}</select></label></span>"
    );
    let section = |run: &&Run| section(run, "", !first.contains(&&run.name[..]));
    frame(
        "gallery",
        true,
        &choices,
        &runs.iter().map(section).collect::<String>(),
    )
}

fn frame(id: &str, is_paired: bool, choices: &str, sections: &str) -> String {
    format!(
        "<div class=\"timeline{}\" id=\"{}\" tabindex=\"0\" role=\"group\" \
         aria-label=\"Timeline. The arrow keys step through it.\"><div class=\"controls\">{choices}\
         <button type=\"button\" data-move=\"-Infinity\" aria-label=\"To the start\">⇤</button>\
         <button type=\"button\" data-move=\"-1\">← Back</button>\
         <button type=\"button\" data-move=\"1\">Next →</button>\
         <button type=\"button\" data-move=\"Infinity\" aria-label=\"To the end\">⇥</button><output></output>\
         <small>Step with <kbd>←</kbd> <kbd>→</kbd>, or click a row</small></div>\
         <p class=\"notice\" role=\"alert\" hidden></p><div class=\"runs\">{sections}</div></div>",
        if is_paired { " paired" } else { "" },
        escape(id),
    )
}

fn section(run: &Run, start: &str, is_hidden: bool) -> String {
    let rows = rows(run);
    let is_start = |row: &Row| row.event.map_or("end", |event| &event.name) == start;
    let source = |file: &str| {
        let code = match run.source(file) {
            Some(source) => highlight::block("", &source, Language::of(file)),
            None => "<p>This file cannot be read.</p>".to_owned(),
        };
        let file = escape(file);
        format!(
            "<figure data-file=\"{file}\" hidden><figcaption>{file}</figcaption>{code}</figure>"
        )
    };
    let places = rows.iter().filter_map(|row| row.place);
    let files: BTreeSet<_> = places.map(|place| &place.file[..]).collect();
    let Diagram {
        width,
        height,
        head,
        body,
    } = diagram::draw(&run.recording, &rows);
    format!(
        "<section class=\"run\" data-name=\"{}\" data-start=\"{}\"{}><header><kbd>{}</kbd>{}</header>\
         <div class=\"lanes\"><div class=\"diagram\" style=\"--width:{width}px\" aria-hidden=\"true\">\
         <svg class=\"head\" viewBox=\"0 0 {width} {HEAD}\">{head}</svg>\
         <svg viewBox=\"0 {HEAD} {width} {}\">{body}</svg></div></div>\
         <ol class=\"captions\" aria-live=\"polite\">{}</ol>\
         <div class=\"sources\" tabindex=\"0\" role=\"group\" aria-label=\"Source\">{}</div></section>",
        escape(&run.name),
        match start {
            "end" => rows.len() - 1,
            _ => rows.iter().position(is_start).unwrap_or(0),
        },
        if is_hidden { " hidden" } else { "" },
        escape(&run.command),
        match run.recording.skipped {
            0 => String::new(),
            skipped => format!(" <small>The end of the run: {skipped} events came before.</small>"),
        },
        height - HEAD,
        rows.iter().map(caption).collect::<String>(),
        files.into_iter().map(source).collect::<String>(),
    )
}

fn caption(row: &Row) -> String {
    let (file, line) = row.place.map_or(("", 0), |it| (&it.file, it.line));
    format!(
        "<li data-file=\"{}\" data-line=\"{line}\"><b>{}</b> <small>{}</small><p>{}</p></li>",
        escape(file),
        escape(&row.label),
        escape(&row.details),
        sentence(&row.sentence),
    )
}

/// A page that needs no other file. If something went wrong, it opens at the end.
pub fn page(runs: &[&Run]) -> String {
    let names: Vec<_> = runs.iter().map(|run| &run.name[..]).collect();
    let is_plain = |run: &&Run| run.is_success() && run.recording.skipped == 0;
    let start = if runs.iter().all(is_plain) { "" } else { "end" };
    let outcome = |run: &&Run| {
        let code = |place: &crate::Place| place.code(&run.root);
        let report = run.diagnosis().map(|_| run.recording.report.describe(code));
        let report = report.map(|text| format!("<pre class=\"report\">{}</pre>", escape(&text)));
        report.unwrap_or_default() + &run.terminal()
    };
    format!(
        "<!DOCTYPE html><html lang=\"en\"><meta charset=\"utf-8\">\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\
         <link rel=\"icon\" href=\"data:,\"><title>Timeline of {title}</title><style>{CSS}</style>\
         <main class=\"standalone\"><h1>Timeline of {title}</h1>{}{}</main>\
         <script>{SCRIPT}</script></html>",
        player("timeline", runs, start),
        runs.iter().map(outcome).collect::<String>(),
        title = escape(&names.join(" beside ")),
    )
}

/// The diagrams alone, as an SVG file. It brings its own background, so it suits any page.
pub fn picture(runs: &[&Run]) -> String {
    const MARGIN: usize = 20;
    const TITLE: usize = 44;
    let (mut svg, mut left, mut tallest) = (String::new(), MARGIN, 0);
    for run in runs {
        let Diagram {
            width,
            height,
            head,
            body,
        } = diagram::draw(&run.recording, &rows(run));
        svg += &format!(
            "<g transform=\"translate({left} {TITLE})\"><text class=\"name\" x=\"{}\" y=\"-10\">{}</text>\
             <path class=\"axis\" d=\"M0 0h{width}\"/>\n{head}\n{body}</g>\n",
            width / 2,
            escape(&run.name),
        );
        left += width + 2 * MARGIN;
        tallest = tallest.max(height);
    }
    let (width, height) = (left - MARGIN, TITLE + tallest + MARGIN / 2);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"diagram\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\">\n<style>\n{DIAGRAM_CSS}</style>\n\
         <rect class=\"card\" x=\"1\" y=\"1\" width=\"{}\" height=\"{}\" rx=\"12\"/>\n{svg}</svg>\n",
        width.saturating_sub(2),
        height - 2,
    )
}
