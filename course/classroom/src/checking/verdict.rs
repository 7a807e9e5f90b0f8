//! What the checker concluded, and how it puts that to the learner.

use std::process::ExitStatus;
use std::time::Duration;

use serde_json::{Value, json};

use crate::checking::child::Output;
use crate::content::exercise::Exercise;
use crate::files;

/// The checker quotes the manual, so the two cannot disagree.
const DIAGNOSES: &str = include_str!("../../../../docs/diagnoses.md");
pub const CHECK_TIME: Duration = Duration::from_millis(2500);
const EVENTS_SHOWN: usize = 10;
const LINES_SHOWN: usize = 30;

#[derive(Clone, Default)]
pub struct Verdict {
    /// `None` on a pass.
    pub diagnosis: Option<String>,
    check: String,
    detail: String,
    events: Vec<String>,
    output: String,
    pub warnings: String,
}

impl Verdict {
    pub fn failed(diagnosis: &str, detail: impl Into<String>) -> Self {
        Self {
            diagnosis: Some(diagnosis.to_owned()),
            detail: detail.into(),
            ..Self::default()
        }
    }

    /// Reads the report that the probe wrote. `status` is `None` if the time ran out.
    pub fn of_run(
        report: &str,
        password: &str,
        status: Option<ExitStatus>,
        output: &Output,
    ) -> Self {
        let mut verdict = Self::default();
        let (mut events, mut details) = (Vec::new(), Vec::new());
        let mut passed = false;
        for (kind, text) in report.lines().filter_map(|line| line.split_once(' ')) {
            match kind {
                "check" => (verdict.check, events) = (text.to_owned(), Vec::new()),
                "event" => events.push(text),
                "detail" => details.push(text),
                "passed" => passed = text == password,
                "failed" if section(text).is_some() => {
                    verdict.diagnosis = Some(text.to_owned());
                    break;
                }
                _ => {}
            }
        }
        verdict.output = last_lines(output);
        if passed && verdict.diagnosis.is_none() {
            verdict.check.clear();
            return verdict;
        }
        verdict.events = last_events(&events);
        verdict.detail = details.join("\n").chars().take(4000).collect();
        if verdict.diagnosis.is_none() {
            let (diagnosis, detail) = match status {
                None => (
                    "never-yielded",
                    format!("It was stopped after {CHECK_TIME:?}."),
                ),
                Some(status) => ("crashed", format!("The process ended with {status}.")),
            };
            (verdict.diagnosis, verdict.detail) = (Some(diagnosis.to_owned()), detail);
        }
        verdict
    }

    pub fn passed(&self) -> bool {
        self.diagnosis.is_none()
    }

    /// The diagnosis, or `pass`.
    pub fn label(&self) -> &str {
        self.diagnosis.as_deref().unwrap_or("pass")
    }

    pub fn message(&self) -> String {
        let diagnosis = self.diagnosis.as_deref();
        let titled = |title: &str, body: &str| match body {
            "" => String::new(),
            _ => format!("{title}\n{}", textwrap::indent(body, "    ")),
        };
        let finding = match self.check.as_str() {
            "" => self.detail.clone(),
            check => titled(&format!("In the check \"{check}\":"), &self.detail),
        };
        let mut parts = vec![
            diagnosis.map_or("All checks pass.".to_owned(), explanation),
            finding,
            titled("What happened:", &self.events.join("\n")),
            titled("Your code printed:", &self.output),
            self.warnings.clone(),
            diagnosis.map(reading).unwrap_or_default(),
        ];
        parts.retain(|part| !part.is_empty());
        files::printable(&parts.join("\n\n"))
    }

    pub fn json(&self, exercise: &Exercise) -> Value {
        json!({
            "name": exercise.name,
            "file": exercise.file(),
            "passed": self.passed(),
            "diagnosis": self.diagnosis,
            "message": self.message(),
        })
    }
}

fn section(name: &str) -> Option<&'static str> {
    let (_, rest) = DIAGNOSES.split_once(&format!("\n### {name}\n\n"))?;
    rest.split("\n#").next()
}

/// The first paragraph under that heading.
pub fn explanation(name: &str) -> String {
    let paragraph = section(name).and_then(|text| text.split("\n\n").next());
    textwrap::fill(&paragraph.unwrap_or_default().trim().replace('\n', " "), 80)
}

/// Points to the chapter that the section links to.
fn reading(name: &str) -> String {
    let link = section(name).and_then(|text| text.split_once("](")?.1.split_once(')'));
    link.map(|(page, _)| format!("Read docs/{page}, and docs/diagnoses.md under {name}."))
        .unwrap_or_default()
}

fn last_events(events: &[&str]) -> Vec<String> {
    let mut lines: Vec<_> = events
        .chunk_by(|a, b| a == b)
        .map(|run| match run.len() {
            1 => run[0].to_owned(),
            times => format!("{} ({times} times)", run[0]),
        })
        .collect();
    if lines.len() > EVENTS_SHOWN {
        lines.splice(..lines.len() - EVENTS_SHOWN, ["...".to_owned()]);
    }
    lines
}

fn last_lines(output: &Output) -> String {
    let text = String::from_utf8_lossy(&output.tail);
    let lines: Vec<_> = text.lines().collect();
    let shown = lines[lines.len().saturating_sub(LINES_SHOWN)..].join("\n");
    if lines.len() > LINES_SHOWN || output.total > output.tail.len() {
        return format!(
            "... ({} bytes in all, which end like this)\n{shown}",
            output.total
        );
    }
    shown
}

#[test]
fn every_diagnosis_is_explained_in_two_or_three_sentences() {
    let own = [
        "crashed",
        "not-send",
        "borrow-in-spawn",
        "missing-await",
        "changed-signature",
    ];
    for name in probe::Mistake::ALL.iter().map(|m| m.name()).chain(own) {
        let text = explanation(name).replace('\n', " ");
        assert!(
            (2..=3).contains(&text.split(". ").count()),
            "{name}: {text}"
        );
    }
}
