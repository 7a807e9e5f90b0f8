//! The copies of the steps' libraries that exercises are built with.
//!
//! Learners edit and break the steps in their checkout, and that must change no starter, solution
//! or verdict. So only `cargo class freeze` reads the steps, and a test fails when it is due.
//!
//! Stored answers and exercises reach into a step's private parts. So a change to those begins a
//! new edition, and the earlier ones stay as they are.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, ensure};
use serde::Deserialize;

use crate::files;

/// The edition that follows the steps.
const LATEST: u32 = 2;

/// One edition of one step, written `v4-reader@2`. A bare name means the first.
#[derive(Clone, Deserialize, Hash, PartialEq, Eq, PartialOrd, Ord)]
#[serde(try_from = "String")]
pub struct Base {
    pub step: String,
    edition: u32,
}

impl TryFrom<String> for Base {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        let (step, edition) = text.split_once('@').unwrap_or((&text, "1"));
        let edition = edition.parse().ok().filter(|n| (1..=LATEST).contains(n));
        let edition = edition.with_context(|| format!("the editions are 1 to {LATEST}"))?;
        let step = step.to_owned();
        let base = Self { step, edition };
        ensure!(base.copy().is_dir(), "there is no step `{}`", base.step);
        Ok(base)
    }
}

impl Base {
    fn copy(&self) -> PathBuf {
        let edition = format!("frozen/{}", self.edition);
        files::package().join(edition).join(&self.step)
    }

    fn original(&self) -> PathBuf {
        files::checkout().join(&self.step).join("src")
    }

    pub fn module(&self, name: &str) -> Result<String> {
        files::read(&self.copy().join(format!("{name}.rs")))
    }

    /// The names and texts of its files, without main.rs.
    pub fn library(&self) -> Result<Vec<(String, String)>> {
        read_library(&self.copy())
    }

    /// The edition, this one or an earlier one, whose `module` the `answer` was written from: the
    /// one with which it shares the most lines.
    pub fn source_of(&self, module: &str, answer: &str) -> Self {
        let answer: HashSet<_> = answer.lines().map(str::trim).collect();
        let editions = (1..=self.edition).map(|edition| Self {
            edition,
            ..self.clone()
        });
        let shared_lines = |base: &Self| {
            let text = base.module(module).unwrap_or_default();
            let lines: HashSet<_> = text.lines().map(str::trim).collect();
            lines.intersection(&answer).count()
        };
        // Of equals, this is the last.
        editions.max_by_key(shared_lines).unwrap_or(self.clone())
    }

    #[cfg(test)]
    pub fn is_current(&self) -> Result<bool> {
        Ok(self.library()? == read_library(&self.original())?)
    }
}

fn read_library(dir: &Path) -> Result<Vec<(String, String)>> {
    let named = files::list(dir)?
        .into_iter()
        .map(|path| (files::name(&path), path));
    named
        .filter(|(name, _)| name.ends_with(".rs") && name != "main.rs")
        .map(|(name, path)| Ok((name, files::read(&path)?)))
        .collect()
}

pub fn freeze(bases: BTreeSet<&Base>) -> Result<()> {
    for base in bases.into_iter().filter(|base| base.edition == LATEST) {
        let library = read_library(&base.original())?;
        let dir = base.copy();
        for (name, text) in &library {
            files::write(&dir.join(name), text)?;
        }
        for path in files::list(&dir)? {
            if library.iter().all(|(name, _)| *name != files::name(&path)) {
                fs::remove_file(path)?;
            }
        }
    }
    Ok(())
}
