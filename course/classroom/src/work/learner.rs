//! A work folder together with its exercises, brought up to date with the checkout.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::args::Args;
use crate::checking::answer::read_answer;
use crate::checking::checker::{Checker, Mode};
use crate::checking::verdict::Verdict;
use crate::content::catalog::Catalog;
use crate::content::exercise::Exercise;
use crate::work::added;
use crate::work::folder::Folder;
use crate::{files, parallel};

pub struct Learner {
    pub folder: Folder,
    pub catalog: Catalog,
    /// The folders of added exercises.
    added: Vec<PathBuf>,
}

impl Learner {
    pub fn locate(args: &Args) -> Result<Self> {
        let folder = Folder::locate(args.dir.as_deref())?;
        let added = added::folders(&folder, &args.exercises)?;
        let mut catalog = Catalog::load(&added)?;
        for exercise in &mut catalog.exercises {
            exercise.work = Some(folder.dir.clone());
        }
        Ok(Self {
            folder,
            catalog,
            added,
        })
    }

    /// For a command that needs the folder as `init` leaves it. A mistyped `--dir` makes none.
    pub fn open(args: &Args) -> Result<Self> {
        let learner = Self::locate(args)?;
        ensure!(
            args.dir.is_none() || learner.folder.exists(),
            "there is no work folder at {}; `cargo class init` writes one",
            files::shown(&learner.folder.dir)
        );
        if let Some(news) = learner.renew()? {
            eprintln!("{news}");
        }
        Ok(learner)
    }

    pub fn init(args: &Args) -> Result<Self> {
        let learner = Self::locate(args)?;
        let news = learner.renew()?;
        if !args.exercises.is_empty() {
            added::remember(&learner.folder, &learner.added)?;
        }
        if let Some(news) = news {
            say!("{news}")?;
        }
        Ok(learner)
    }

    pub fn renew(&self) -> Result<Option<String>> {
        let new = self.folder.init(&self.catalog)?;
        let plural = if new == 1 { "" } else { "s" };
        let dir = files::shown(&self.folder.dir);
        let news =
            format!("Wrote {new} exercise{plural} to {dir}. Open that folder in your editor.");
        Ok((new > 0).then_some(news))
    }

    pub fn checker(&self) -> Result<Checker> {
        Checker::new(Mode::Learner(files::shown(&self.folder.dir)))
    }

    /// The exercise to work on. What passed under other checks than today's is checked again first.
    pub fn next(&self) -> Result<Option<&Exercise>> {
        let mut due = Vec::new();
        for exercise in &self.catalog.exercises {
            due.extend(self.folder.is_due(exercise)?.then_some(exercise));
        }
        if !due.is_empty() {
            eprintln!("Some checks have changed since you passed them.");
            let checker = self.checker()?;
            let verdicts = parallel::map("Checking again", &due, |e| self.judge(&checker, e))?;
            for (exercise, _) in due.iter().zip(verdicts).filter(|(_, v)| !v.passed()) {
                eprintln!(
                    "{0} fails them: `cargo class check {0}` says why.",
                    exercise.name
                );
            }
        }
        Ok(self.folder.next(&self.catalog))
    }

    pub fn named_or_next(&self, name: Option<&str>) -> Result<&Exercise> {
        match name {
            Some(name) => self.catalog.find(name),
            None => self
                .next()?
                .context("every exercise is solved, so give a NAME"),
        }
    }

    pub fn shown(&self, exercise: &Exercise) -> String {
        files::shown(&self.folder.path_of(exercise))
    }

    pub fn announce_next(&self) -> Result<()> {
        match self.next()? {
            Some(next) => say!("Next: {} ({})", next.title, self.shown(next))?,
            None => {
                say!("Every exercise is solved. `cargo class pack STUDENT` packs your answers.")?
            }
        }
        Ok(())
    }

    /// Checks the exercise's file as it is now, and records the result.
    pub fn judge(&self, checker: &Checker, exercise: &Exercise) -> Result<Verdict> {
        let text = match read_answer(&self.folder.path_of(exercise)) {
            Ok(text) => text,
            Err(verdict) => return Ok(*verdict),
        };
        if let Some(first) = exercise.builds_on()
            && !self.judge(checker, self.catalog.find(first)?)?.passed()
        {
            let detail = format!("It builds on your answer to `{first}`, so solve that first.");
            return Ok(Verdict::failed("todo", detail));
        }
        let verdict = checker.check(exercise, &text)?;
        self.folder.record(exercise, &text, verdict.passed())?;
        Ok(verdict)
    }

    pub fn show(&self, exercise: &Exercise, verdict: &Verdict) -> Result<()> {
        let (name, label, file) = (&exercise.name, verdict.label(), self.shown(exercise));
        say!("{name}: {label} ({file})\n\n{}\n", verdict.message())?;
        if verdict.passed() && exercise.solution()?.is_some() {
            say!("Compare it with ours: cargo class solution {name}")?;
        }
        Ok(())
    }
}
