//! The comparison pages. Each choice is a page of its own, so the address keeps it.

use std::collections::BTreeSet;

use anyhow::Result;
use lens::tools::steps::{STEPS, Step};

use crate::course::Course;
use crate::html::{count, escape};
use crate::stand_ins::StandIns;
use crate::{diff, twin};

/// A step on the left, and on the right another step or, for `None`, its Python twin.
#[derive(Clone, Copy, PartialEq)]
pub struct Choice(pub Step, pub Option<Step>);

impl Choice {
    pub const FIRST: Self = Self(STEPS[0], Some(STEPS[1]));

    pub fn all() -> impl Iterator<Item = Self> {
        let from = |left| STEPS.map(|right| Self(left, Some(right).filter(|&r| r != left)));
        STEPS.into_iter().flat_map(from)
    }

    pub fn page(self) -> String {
        format!(
            "compare-{}-{}.html",
            self.0.short(),
            self.1.map_or("python", Step::short)
        )
    }

    pub fn title(self) -> String {
        format!(
            "{} beside {}",
            self.0.name,
            self.1.map_or("its Python twin", |step| step.name)
        )
    }

    pub fn render(self, course: &Course) -> Result<String> {
        match self {
            Self(left, Some(right)) => steps(course, left, right),
            Self(step, None) => twin::render(course, step),
        }
    }

    /// A row of links over each column. Picking the other column's step swaps the two.
    pub fn picker(self) -> String {
        let Self(left, right) = self;
        let link = |to: Self, label: &str| {
            let current = if to == self {
                " aria-current=\"true\""
            } else {
                ""
            };
            format!("<a href=\"{}\"{current}>{label}</a>", to.page())
        };
        let label = |step: Step| format!("{}<span>{}</span>", step.short(), &step.name[2..]);
        let lefts = STEPS.map(|step| {
            link(
                Self(
                    step,
                    if right == Some(step) {
                        Some(left)
                    } else {
                        right
                    },
                ),
                &label(step),
            )
        });
        let rights = STEPS.map(|step| match right {
            _ if step != left => link(Self(left, Some(step)), &label(step)),
            Some(right) => link(Self(right, Some(left)), &label(step)),
            None => format!("<a aria-disabled=\"true\">{}</a>", label(step)),
        });
        format!(
            "<div class=\"picker wide\"><nav aria-label=\"Left column\"><b>From</b>{}</nav>\
             <nav aria-label=\"Right column\"><b>To</b>{}{}</nav></div>",
            lefts.concat(),
            rights.concat(),
            link(Self(left, None), "Python"),
        )
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Added,
    Changed,
    Deleted,
    Unchanged,
}

/// What became of one file between two steps.
pub struct Change {
    status: Status,
    name: String,
    /// The steps, to stand over their columns.
    sides: [Step; 2],
    /// What does the job of a deleted file.
    successor: String,
    diff: diff::Diff,
}

impl Change {
    pub fn new(course: &Course, left: Step, right: Step, name: &str) -> Result<Self> {
        let read = |step: Step| course.read(&format!("{}/src/{name}", step.name));
        let (status, diff) = match (read(left), read(right)) {
            (Ok(old), Ok(new)) if old == new => {
                (Status::Unchanged, diff::columns(name, &old, &new))
            }
            (Ok(old), Ok(new)) => (Status::Changed, diff::columns(name, &old, &new)),
            (Ok(old), Err(_)) => (Status::Deleted, diff::columns(name, &old, "")),
            (Err(_), new) => (Status::Added, diff::columns(name, "", &new?)),
        };
        let is_forward = left.name < right.name;
        let successor = match status {
            Status::Deleted if is_forward => StandIns::read(course)?.deleted(right, name),
            Status::Deleted => format!("{} does not have it yet.", right.short()),
            _ => String::new(),
        };
        Ok(Self {
            sides: [left, right],
            successor,
            status,
            name: escape(name),
            diff,
        })
    }

    fn label(&self) -> (&'static str, &'static str) {
        match self.status {
            Status::Added => ("added", "+"),
            Status::Deleted => ("deleted", "−"),
            Status::Changed => ("changed", "±"),
            Status::Unchanged => ("unchanged", "="),
        }
    }

    fn link(&self) -> String {
        let ((status, sign), name) = (self.label(), &self.name);
        format!(
            "<a class=\"badge is-{status}\" href=\"#{name}\" title=\"{status}\">{sign} {name}</a>"
        )
    }

    pub fn render(&self) -> String {
        let Self {
            name,
            diff,
            successor,
            ..
        } = self;
        let [left, right] = self.sides.map(|step| step.name);
        let (status, _) = self.label();
        let (open, size) = match self.status {
            Status::Added => (" open", count(diff.added, "line")),
            Status::Deleted => ("", count(diff.removed, "line")),
            Status::Changed => (" open", format!("−{} +{}", diff.removed, diff.added)),
            Status::Unchanged => ("", String::new()),
        };
        format!(
            "<details class=\"file\" id=\"{name}\"{open}><summary><code>{name}</code> \
             <span class=\"badge is-{status}\">{status}</span> <small>{size}</small> \
             <span class=\"stand-in\">{successor}</span></summary><div class=\"diff code\">\
             <div class=\"sides\"><b>{left}</b><b>{right}</b></div>{}</div></details>",
            diff.html
        )
    }
}

fn steps(course: &Course, left: Step, right: Step) -> Result<String> {
    let names: BTreeSet<_> = [left, right]
        .iter()
        .flat_map(|&step| course.sources(step))
        .collect();
    let changes = names
        .iter()
        .map(|name| Change::new(course, left, right, name));
    let mut changes = changes.collect::<Result<Vec<_>>>()?;
    // lib.rs only lists the other files, so it is the dullest place to start reading.
    changes.sort_by_key(|change| (change.status, change.name == "lib.rs"));
    Ok(format!(
        "<nav class=\"files\" aria-label=\"Files\">{}</nav>{}",
        changes.iter().map(Change::link).collect::<String>(),
        changes.iter().map(Change::render).collect::<String>(),
    ))
}
