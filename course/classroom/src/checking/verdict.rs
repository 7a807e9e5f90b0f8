//! What the checker concluded, and how it puts that to the learner.

use std::process::ExitStatus;
use std::time::Duration;

use lens::tools::child::Output;
use lens::{Recording, Report};
use serde_json::{Value, json};

use crate::checking::manual;
use crate::content::exercise::Exercise;
use crate::files;

pub const CHECK_TIME: Duration = Duration::from_secs(10);
const EVENTS_SHOWN: usize = 10;
const LINES_SHOWN: usize = 30;

#[derive(Clone, Default)]
pub struct Verdict {
    /// `None` on a pass.
    pub diagnosis: Option<String>,
    pub check: String,
    detail: String,
    events: Vec<String>,
    output: String,
    pub warnings: String,
    /// What to do about a compile error, and the manual's heading for that.
    pub advice: String,
    pub topic: Option<&'static str>,
    /// The compile errors in the answer, without any line of another file.
    pub own_errors: String,
    /// How long the checks ran.
    pub took: Duration,
    /// Nothing shows that the answer is to blame: it may be the exercise, or the machine.
    pub doubtful: bool,
    /// Every task waited. `tasks` is what the lens saw of that, if it was on, and `waits` the words.
    pub is_stuck: bool,
    pub tasks: Report,
    pub waits: String,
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
        let (mut events, mut details, mut seen) = (Vec::new(), Vec::new(), Vec::new());
        let mut passed = false;
        for (kind, text) in report.lines().filter_map(|line| line.split_once(' ')) {
            match kind {
                "check" => (verdict.check, events) = (text.to_owned(), Vec::new()),
                "event" => events.push(text),
                "detail" => details.push(text),
                "lens" => seen.push(text),
                "stuck" => verdict.is_stuck = true,
                "passed" => passed = text == password,
                "failed" if manual::section(text).is_some() => {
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
        verdict.tasks = Recording::parse(&seen.join("\n")).report;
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

    /// A program can also crash, panic or stand still for lack of memory, threads or a network.
    pub fn doubt_unless_in(&mut self, exercise: &Exercise) {
        self.doubtful = match self.label() {
            "pass" => false,
            "crashed" => true,
            "panic" => !self.detail.contains(&format!("{}.rs:", exercise.name)),
            _ => self.check.is_empty(),
        };
    }

    pub fn passed(&self) -> bool {
        self.diagnosis.is_none()
    }

    /// The diagnosis, or `pass`.
    pub fn label(&self) -> &str {
        self.diagnosis.as_deref().unwrap_or("pass")
    }

    /// Whether `name` is its label, or the kind of its compile error.
    pub fn is(&self, name: &str) -> bool {
        self.label() == name || self.topic == Some(name)
    }

    pub fn message(&self) -> String {
        self.message_around(self.evidence(), &self.warnings)
    }

    /// Without what the checks are called, send or expect, all of which the answer can print too.
    pub fn discreet_message(&self) -> String {
        self.message_around(self.own_errors.clone(), "")
    }

    fn message_around(&self, evidence: String, warnings: &str) -> String {
        let diagnosis = self.diagnosis.as_deref();
        let reading = self.topic.or(diagnosis).and_then(manual::reading);
        paragraphs([
            diagnosis.map_or("All checks pass.".to_owned(), manual::explanation),
            evidence,
            self.advice.clone(),
            warnings.to_owned(),
            reading.unwrap_or_default(),
        ])
    }

    /// What was seen, without what we make of it.
    pub fn evidence(&self) -> String {
        let titled = |title: &str, body: &str| match body {
            "" => String::new(),
            _ => format!("{title}\n{}", textwrap::indent(body, "    ")),
        };
        paragraphs([
            match self.check.as_str() {
                "" => self.detail.clone(),
                check => titled(&format!("In the check \"{check}\":"), &self.detail),
            },
            titled("Where each task waits:", &self.waits),
            titled("What happened:", &self.events.join("\n")),
            titled("Your code printed:", &self.output),
        ])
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

fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    let parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    files::printable(&parts.join("\n\n"))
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
    let text = String::from_utf8_lossy(&output.kept);
    let lines: Vec<_> = text.lines().collect();
    let shown = lines[lines.len().saturating_sub(LINES_SHOWN)..].join("\n");
    if lines.len() > LINES_SHOWN || output.total > output.kept.len() {
        return format!(
            "... ({} bytes in all, which end like this)\n{shown}",
            output.total
        );
    }
    shown
}
