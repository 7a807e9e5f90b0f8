//! How far the learner is, and what comes next.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

use anyhow::Result;

use crate::content::catalog::Catalog;
use crate::content::exercise::{Exercise, PARTS};
use crate::files;
use crate::work::folder::Folder;

impl Folder {
    /// A pass counts for the very text that passed.
    pub fn has_passed(&self, exercise: &Exercise) -> bool {
        let passed = self.recall(&format!("passed/{}", exercise.name));
        passed.is_some() && passed == files::read(&self.path_of(exercise)).ok()
    }

    /// Whether it has passed, but under other checks than today's.
    pub fn is_due(&self, exercise: &Exercise) -> Result<bool> {
        let checked = self.recall(&format!("checked/{}", exercise.name));
        Ok(self.has_passed(exercise) && checked != Some(fingerprint(exercise)?))
    }

    pub fn record(&self, exercise: &Exercise, text: &str, passed: bool) -> Result<()> {
        let fact = format!("passed/{}", exercise.name);
        if passed {
            self.remember(&fact, text)?;
            self.remember(
                &format!("checked/{}", exercise.name),
                &fingerprint(exercise)?,
            )
        } else if self.recall(&fact).as_deref() == Some(text) {
            // The checks have become stricter since.
            self.remember(&fact, "// no longer passes")
        } else {
            Ok(())
        }
    }

    /// When it was last skipped, counting skips from 1. Zero if it never was.
    pub fn skipped(&self, exercise: &Exercise) -> usize {
        self.number(&format!("skipped/{}", exercise.name))
    }

    pub fn skip(&self, catalog: &Catalog, exercise: &Exercise) -> Result<()> {
        let last = catalog.exercises.iter().map(|e| self.skipped(e)).max();
        let turn = last.unwrap_or(0) + 1;
        self.remember(&format!("skipped/{}", exercise.name), &turn.to_string())
    }

    /// Counts one more request for a hint, and returns the count.
    pub fn take_hint(&self, exercise: &Exercise) -> Result<usize> {
        let fact = format!("hints/{}", exercise.name);
        let count = exercise.hints.len().min(self.number(&fact) + 1);
        self.remember(&fact, &count.to_string())?;
        Ok(count)
    }

    pub fn start(&self, step: &str, core_first: bool) -> Result<()> {
        self.remember("start", step)?;
        self.remember("core-first", &usize::from(core_first).to_string())
    }

    /// The first unsolved exercise. What the learner has moved past comes after everything else.
    pub fn next<'a>(&self, catalog: &'a Catalog) -> Option<&'a Exercise> {
        let start = self.recall("start").unwrap_or_default();
        let first = PARTS.iter().position(|part| *part == start.trim());
        let first = first.unwrap_or(0);
        let core_first = self.number("core-first") == 1;
        let unsolved = catalog.exercises.iter().filter(|e| !self.has_passed(e));
        unsolved.min_by_key(|e| (self.skipped(e), e.rank() < first, core_first && !e.core))
    }

    fn number(&self, fact: &str) -> usize {
        let text = self.recall(fact).unwrap_or_default();
        text.trim().parse().unwrap_or(0)
    }
}

/// Changes with the exercise's checks, and with what they are written with and built on.
fn fingerprint(exercise: &Exercise) -> Result<String> {
    static SHARED: LazyLock<DefaultHasher> = LazyLock::new(|| {
        let mut hasher = DefaultHasher::new();
        for folder in ["probe", "rigs", "frozen", "kit"] {
            for file in files::tree(&files::package().join(folder)) {
                fs::read(file).ok().hash(&mut hasher);
            }
        }
        hasher
    });
    let mut hasher = SHARED.clone();
    (exercise.checks()?, exercise.private_checks()?).hash(&mut hasher);
    (&exercise.base, &exercise.part).hash(&mut hasher);
    Ok(format!("{:x}", hasher.finish()))
}
