//! The commands that act on one learner's work folder.

use std::path;

use anyhow::{Context, Result};

use crate::args::Args;
use crate::checking::answer::read_answer;
use crate::checking::demo::Showing;
use crate::content::exercise::{Exercise, PARTS};
use crate::work::learner::Learner;
use crate::{files, parallel};

impl Learner {
    pub fn list(&self) -> Result<()> {
        let all = &self.catalog.exercises;
        let width = all.iter().map(|e| e.name.len()).max().unwrap_or(0);
        let next = self.next()?.map(|next| &next.name);
        for step in all.chunk_by(|a, b| a.step == b.step) {
            say!("{}", step[0].step)?;
            for exercise in step {
                let Exercise {
                    name,
                    title,
                    minutes,
                    ..
                } = exercise;
                let status = match () {
                    () if self.folder.has_passed(exercise) => "done",
                    () if next == Some(name) => "next",
                    () if self.folder.skipped(exercise) > 0 => "skipped",
                    () => "",
                };
                let core = if exercise.core { '*' } else { ' ' };
                say!("  {status:7} {core} {name:width$} {minutes:3} min  {title}")?;
            }
        }
        let done: Vec<_> = all.iter().filter(|e| self.folder.has_passed(e)).collect();
        let core_done = done.iter().filter(|e| e.core).count();
        let core = all.iter().filter(|e| e.core).count();
        say!(
            "\n{} of {} done, and {core_done} of the {core} in the core (*).",
            done.len(),
            all.len()
        )?;
        Ok(())
    }

    pub fn check(&self, name: Option<&str>, all: bool, json: bool) -> Result<bool> {
        // With nothing left to solve, a bare `check` goes over everything once more.
        let all = all || (name.is_none() && self.next()?.is_none());
        let exercises = match all {
            true => self.catalog.exercises.iter().collect(),
            false => vec![self.named_or_next(name)?],
        };
        let checker = self.checker()?;
        let verdicts = parallel::map("Checking", &exercises, |e| self.judge(&checker, e))?;
        for (exercise, verdict) in exercises.iter().zip(&verdicts) {
            if json {
                say!("{}", verdict.json(exercise))?;
            } else if all {
                say!("{:18} {}", verdict.label(), exercise.name)?;
            } else {
                self.show(exercise, verdict)?;
            }
        }
        let passed = verdicts.iter().filter(|verdict| verdict.passed()).count();
        match (json, all, passed) {
            (true, ..) => {}
            (_, true, _) => say!(
                "\n{passed} of {} pass. `cargo class check NAME` explains one.",
                verdicts.len()
            )?,
            (.., 0) => say!("For a hint: cargo class hint {}", exercises[0].name)?,
            _ => self.announce_next()?,
        }
        Ok(passed == verdicts.len())
    }

    pub fn hint(&self, name: Option<&str>) -> Result<()> {
        let exercise = self.named_or_next(name)?;
        let (name, total) = (&exercise.name, exercise.hints.len());
        let count = self.folder.take_hint(exercise)?;
        for (number, hint) in (1..=count).zip(&exercise.hints) {
            let hint = format!("Hint {number} of {total}: {}", hint.trim());
            say!("{}\n", textwrap::fill(&hint, 80))?;
        }
        if count < total {
            say!("For one more: cargo class hint {name}")?;
        } else if exercise.solution()?.is_some() {
            say!("There are no more hints. For the answer: cargo class solution {name}")?;
        } else {
            say!("There are no more hints.")?;
        }
        Ok(())
    }

    pub fn reset(&self, name: &str) -> Result<()> {
        let exercise = self.catalog.find(name)?;
        let backup = self.folder.reset(exercise)?;
        // The crate around it may have been that of an earlier edition.
        self.renew()?;
        say!("{} is the starter again.", self.shown(exercise))?;
        if let Some(backup) = backup {
            say!("Your version is in {}.", files::shown(&backup))?;
        }
        Ok(())
    }

    pub fn skip(&self, name: Option<&str>) -> Result<()> {
        let exercise = self.named_or_next(name)?;
        self.folder.skip(&self.catalog, exercise)?;
        say!("Skipped {}. It comes back after the others.", exercise.name)?;
        self.announce_next()
    }

    pub fn start(&self, step: &str, core_first: bool) -> Result<()> {
        // `v4-reader` means v4.
        let wanted = format!("{}-", step.to_lowercase());
        let known = PARTS
            .iter()
            .find(|known| wanted.starts_with(&format!("{known}-")));
        let known = known.with_context(|| format!("`{step}` is none of {}", PARTS.join(", ")))?;
        self.folder.start(known, core_first)?;
        self.announce_next()
    }

    pub fn run(&self, name: Option<&str>, args: &Args) -> Result<bool> {
        let exercise = self.named_or_next(name)?;
        let usual = format!("target/timelines/{}.html", exercise.name);
        let page = args.out.clone().unwrap_or(self.folder.dir.join(usual));
        let page = path::absolute(page)?;
        let showing = Showing {
            trace: args.trace,
            timeline: args.timeline.then_some(&page),
        };
        match read_answer(&self.folder.path_of(exercise)) {
            Ok(text) => self.checker()?.run(exercise, &text, showing),
            Err(verdict) => self.show(exercise, &verdict).map(|()| false),
        }
    }
}

/// Prints the code and nothing else. It needs no work folder, and changes none.
pub fn solution(args: &Args, name: &str) -> Result<()> {
    let solution = Learner::locate(args)?.catalog.find(name)?.solution()?;
    let solution = solution.with_context(|| format!("`{name}` comes without a solution"))?;
    Ok(say!("{}", solution.trim_end())?)
}
