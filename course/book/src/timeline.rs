//! Puts recorded runs on a page: the diagram, a sentence for each event, and its source line.
//!
//! All of it is in the HTML. The script only decides which event is the current one.

use std::collections::BTreeSet;

use crate::course::Course;
use crate::diagram::{self, Diagram};
use crate::highlight::{self, Language};
use crate::html::{escape, inline};
use crate::narrate::narrate;
use crate::run::Run;
use crate::trace::MAX_EVENTS;

const BASE_CSS: &str = include_str!("../theme/base.css");
const DIAGRAM_CSS: &str = include_str!("../theme/diagram.css");
const TIMELINE_CSS: &str = include_str!("../theme/timeline.css");
const SCRIPT: &str = include_str!("../theme/timeline.js");

/// One run, or two side by side, under one set of controls.
pub fn player(course: &Course, runs: &[&Run]) -> String {
    frame(
        "",
        &runs
            .iter()
            .map(|run| section(course, run))
            .collect::<String>(),
    )
}

/// Many runs, of which the reader picks one or two.
pub fn gallery(course: &Course, runs: &[&Run]) -> String {
    let option = |run: &&Run| {
        let note = if run.program.is_draft() {
            " (broken draft)"
        } else {
            ""
        };
        format!(
            "<option value=\"{0}\">{0}{note}</option>",
            escape(run.program.name())
        )
    };
    let options: String = runs.iter().map(option).collect();
    let choices = format!(
        "<span class=\"choices wide\"><label>Show <select name=\"left\">{options}</select></label> \
         <label>beside <select name=\"right\"><option value=\"\">nothing</option>{options}</select>\
         </label></span>"
    );
    frame(
        &choices,
        &runs
            .iter()
            .map(|run| section(course, run))
            .collect::<String>(),
    )
}

fn frame(choices: &str, sections: &str) -> String {
    format!(
        "<div class=\"timeline\" tabindex=\"0\" role=\"group\" \
         aria-label=\"Timeline. The arrow keys step through it.\"><div class=\"controls\">{choices}\
         <button type=\"button\" data-move=\"-1\">← Back</button>\
         <button type=\"button\" data-move=\"1\">Next →</button><output></output>\
         <small>Step with <kbd>←</kbd> <kbd>→</kbd>, or click a row</small></div>\
         <div class=\"runs\">{sections}</div></div>"
    )
}

fn section(course: &Course, run: &Run) -> String {
    let events = &run.trace.events;
    let caption = |(index, event): (usize, &crate::trace::Event)| {
        format!(
            "<li data-file=\"{}\" data-line=\"{}\"><b>{}</b> <small>{} · {:.1} ms</small><p>{}</p></li>",
            escape(&event.file),
            event.line,
            escape(&event.name),
            escape(
                [&event.lane[..], &event.fields]
                    .join(" · ")
                    .trim_end_matches(" · ")
            ),
            event.micros as f64 / 1000.0,
            inline(&narrate(&run.trace, index)),
        )
    };
    let source = |file: &str| {
        let code = match course.read(file) {
            Ok(source) => highlight::block(&source, Language::of(file)),
            Err(_) => "<p>This file is not in the checkout.</p>".to_owned(),
        };
        let file = escape(file);
        format!(
            "<figure data-file=\"{file}\" hidden><figcaption>{file}</figcaption>{code}</figure>"
        )
    };
    let files: BTreeSet<_> = events.iter().map(|event| &event.file[..]).collect();
    format!(
        "<section class=\"run\" data-name=\"{}\"><header><kbd>{}</kbd></header>\
         <div class=\"lanes\">{}</div><ol class=\"captions\" aria-live=\"polite\">{}</ol>\
         <div class=\"sources\">{}</div></section>",
        escape(run.program.name()),
        escape(&run.program.command()),
        diagram::draw(run).html(),
        events.iter().enumerate().map(caption).collect::<String>(),
        files.into_iter().map(source).collect::<String>(),
    )
}

/// A page that needs no other file.
pub fn standalone(course: &Course, runs: &[&Run]) -> String {
    let names: Vec<_> = runs.iter().map(|run| run.program.name()).collect();
    let note = |run: &&Run| match (run.trace.events.len(), run.trace.cut) {
        (0, _) => format!(
            "<p><b>{} ended before its first event.</b></p>",
            escape(run.program.name())
        ),
        (_, 0) => String::new(),
        (_, cut) => format!(
            "<p><b>{} is cut at {MAX_EVENTS} events; {cut} more followed.</b></p>",
            escape(run.program.name())
        ),
    };
    format!(
        "<!DOCTYPE html><html lang=\"en\"><meta charset=\"utf-8\">\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\
         <link rel=\"icon\" href=\"data:,\"><title>Timeline of {title}</title>\
         <style>{BASE_CSS}{DIAGRAM_CSS}{TIMELINE_CSS}</style>\
         <main class=\"standalone\"><h1>Timeline of {title}</h1>{}{}{}</main>\
         <script>{SCRIPT}</script></html>",
        runs.iter().map(note).collect::<String>(),
        player(course, runs),
        runs.iter().map(|run| run.terminal()).collect::<String>(),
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
        } = diagram::draw(run);
        let note = if run.program.is_draft() {
            ", a broken draft"
        } else {
            ""
        };
        svg += &format!(
            "<g transform=\"translate({left} {TITLE})\"><text class=\"name\" x=\"{}\" y=\"-10\">{}{note}</text>\
             <path class=\"axis\" d=\"M0 2h{width}\"/>\n{head}\n{}</g>\n",
            width / 2,
            escape(run.program.name()),
            body.replace("<g class=\"event\">", "\n<g class=\"event\">"),
        );
        left += width + 2 * MARGIN;
        tallest = tallest.max(height);
    }
    let (width, height) = (left - MARGIN, TITLE + tallest + MARGIN / 2);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"diagram\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\">\n<style>\n{DIAGRAM_CSS}</style>\n\
         <rect class=\"card\" x=\"1\" y=\"1\" width=\"{}\" height=\"{}\" rx=\"12\"/>\n{svg}</svg>\n",
        width - 2,
        height - 2,
    )
}
