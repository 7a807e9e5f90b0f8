//! The notes on what does a job where a file or a function is missing.

use std::collections::HashMap;

use anyhow::{Context, Result};
use lens::tools::steps::Step;
use serde::Deserialize;

use crate::course::Course;
use crate::html::inline;

const FILE: &str = "course/book/stand-ins.toml";

type Notes = HashMap<String, String>;

/// Each method gives HTML, which is empty if there is no note.
#[derive(Deserialize)]
pub struct StandIns {
    deleted: Notes,
    python: Notes,
    rust: Notes,
}

impl StandIns {
    pub fn read(course: &Course) -> Result<Self> {
        toml::from_str(&course.read(FILE)?).context(FILE)
    }

    /// What `step` has in place of a file of the steps before it.
    pub fn deleted(&self, step: Step, file: &str) -> String {
        note(&self.deleted, step, file)
    }

    /// What the twin has in place of a Rust file or item.
    pub fn in_python(&self, step: Step, name: &str) -> String {
        note(&self.python, step, name)
    }

    /// What the step has in place of a part of its twin.
    pub fn in_rust(&self, step: Step, name: &str) -> String {
        note(&self.rust, step, name)
    }
}

fn note(notes: &Notes, step: Step, name: &str) -> String {
    let note = notes
        .get(&format!("{} {name}", step.short()))
        .or(notes.get(name));
    note.map(|note| inline(note)).unwrap_or_default()
}
