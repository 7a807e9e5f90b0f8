//! How far the learner is, and what comes next.

use anyhow::Result;

use crate::content::catalog::Catalog;
use crate::content::exercise::Exercise;
use crate::files;
use crate::work::folder::Folder;

impl Folder {
    /// A pass counts for the very text that passed.
    pub fn has_passed(&self, exercise: &Exercise) -> bool {
        let passed = self.recall(&format!("passed/{}", exercise.name));
        passed.is_some() && passed == files::read(&self.path_of(exercise)).ok()
    }

    pub fn record(&self, exercise: &Exercise, text: &str, passed: bool) -> Result<()> {
        let fact = format!("passed/{}", exercise.name);
        if passed {
            self.remember(&fact, text)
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
        let first = catalog.exercises.iter().find(|e| e.step == start.trim());
        let first = first.map_or(0, Exercise::rank);
        let core_first = self.number("core-first") == 1;
        let unsolved = catalog.exercises.iter().filter(|e| !self.has_passed(e));
        unsolved.min_by_key(|e| (self.skipped(e), e.rank() < first, core_first && !e.core))
    }

    fn number(&self, fact: &str) -> usize {
        let text = self.recall(fact).unwrap_or_default();
        text.trim().parse().unwrap_or(0)
    }
}
