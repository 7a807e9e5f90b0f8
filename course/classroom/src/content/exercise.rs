//! One exercise, as its folder describes it. docs/adding-an-exercise.md has the format.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use lens::tools::steps::Step;
use serde::Deserialize;

use crate::content::edit::{self, Edit};
use crate::content::frozen::Base;
use crate::files;

/// The parts of the course, in order.
pub const PARTS: [&str; 14] = [
    "warm-up", "v1", "v2", "v3", "v4", "v5", "v6", "beyond", "tasks", "sharing", "select",
    "server", "testing", "runtime",
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exercise {
    #[serde(skip)]
    pub name: String,
    #[serde(skip)]
    pub dir: PathBuf,
    /// The work folder, if there is one.
    #[serde(skip)]
    pub work: Option<PathBuf>,
    /// `cargo class handout` wrote it, so it has no solution.
    #[serde(default)]
    pub handout: bool,
    pub title: String,
    pub step: String,
    #[serde(default)]
    pub order: u32,
    #[serde(default)]
    pub core: bool,
    pub minutes: u32,
    task: String,
    #[serde(default)]
    pub hints: Vec<String>,
    /// The step whose library the answer is built with.
    pub base: Option<Base>,
    /// The module of that library which the answer stands in for.
    pub part: Option<String>,
    /// Another exercise, whose solution the answer may call as `crate::given`.
    pub given: Option<String>,
    #[serde(default)]
    starter: Vec<Edit>,
    /// The starter's diagnosis, if it is a bug to fix and has no `todo!()`.
    pub bug: Option<String>,
    #[serde(default, rename = "answer")]
    pub answers: Vec<Answer>,
    /// The mutants that are as right as the solution, by name, each with the reason.
    #[serde(default)]
    pub equivalent: BTreeMap<String, String>,
}

/// A variation of the solution, and the verdict that it must get.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Answer {
    pub why: String,
    pub verdict: String,
    /// Words that the verdict's message must have.
    #[serde(default)]
    pub says: String,
    edits: Vec<Edit>,
}

impl Exercise {
    pub fn load(dir: &Path) -> Result<Self> {
        let mut exercise: Self = toml::from_str(&files::read(&dir.join("exercise.toml"))?)?;
        exercise.name = files::name(dir);
        exercise.dir = dir.to_owned();
        ensure!(
            is_name(&exercise.name),
            "name the folder in lowercase letters, digits and hyphens, starting with a letter"
        );
        ensure!(
            PARTS.contains(&exercise.step.as_str()),
            "`step` must be one of {}",
            PARTS.join(", ")
        );
        ensure!(
            exercise.base.is_some() || exercise.part.is_none(),
            "`part` needs a `base`"
        );
        Ok(exercise)
    }

    /// The learner's file, relative to the work folder.
    pub fn file(&self) -> String {
        format!("exercises/{}.rs", self.name)
    }

    pub fn is_bundled(&self) -> bool {
        self.dir.parent() == Some(&files::package().join("exercises"))
    }

    pub fn rank(&self) -> usize {
        PARTS.iter().take_while(|step| **step != self.step).count()
    }

    /// Whether it belongs to a part after `beyond`.
    pub(super) fn is_later(&self) -> bool {
        PARTS[..self.rank()].contains(&"beyond")
    }

    /// The page of the book that prepares for this exercise.
    pub fn chapter(&self) -> String {
        let page = match Step::named(&self.step) {
            Ok(step) => step.name,
            Err(_) if self.step == PARTS[0] => "primer",
            Err(_) => &self.step,
        };
        format!("docs/{page}.md")
    }

    /// The step's file followed by solution.rs, or whichever of the two there is.
    pub fn solution(&self) -> Result<Option<String>> {
        if self.handout {
            return Ok(None);
        }
        let part = match (&self.base, &self.part) {
            (Some(base), Some(part)) => Some(base.module(part)?),
            _ => None,
        };
        let own = files::read_if_present(&self.dir.join("solution.rs"))?;
        Ok([part, own]
            .into_iter()
            .flatten()
            .reduce(|a, b| a + "\n" + &b))
    }

    /// The starter without its task.
    pub fn starter_code(&self) -> Result<String> {
        match files::read_if_present(&self.dir.join("starter.rs"))? {
            Some(code) => Ok(code),
            None if self.starter.is_empty() => {
                bail!("{} needs a starter.rs, or `starter` edits", self.name)
            }
            None => self.edited(&self.starter),
        }
    }

    pub fn starter(&self) -> Result<String> {
        let code = self.starter_code()?;
        let Self { name, title, .. } = self;
        let (task, minutes, chapter) = (self.task.trim(), self.minutes, self.chapter());
        let header = format!(
            "{title} (about {minutes} minutes)\n\n{task}\n\n\
             The chapter is {chapter}, which `cargo book` shows with its listings.\n\
             Stuck? `cargo class hint {name}`\n"
        );
        Ok(format!("{}\n{code}", textwrap::indent(&header, "// ")))
    }

    pub fn answer(&self, answer: &Answer) -> Result<String> {
        self.edited(&answer.edits)
    }

    fn edited(&self, edits: &[Edit]) -> Result<String> {
        let solution = self.solution()?;
        solution
            .context("there is no solution")
            .and_then(|solution| edit::apply(&solution, edits))
            .with_context(|| format!("an edit in {} does not apply", files::shown(&self.dir)))
    }

    pub fn checks(&self) -> Result<String> {
        files::read(&self.dir.join("checks.rs"))
    }

    /// What an answer must pass after `checks`. Only the instructor has them.
    pub fn private_checks(&self) -> Result<Option<String>> {
        files::read_if_present(&self.dir.join("private.rs"))
    }
}

pub fn is_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_lowercase())
        && name
            .bytes()
            .all(|b| matches!(b, b'a'..=b'z' | b'0'..=b'9' | b'-'))
}
