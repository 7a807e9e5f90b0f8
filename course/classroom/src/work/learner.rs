//! The commands that act on one learner's work folder.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::args::Args;
use crate::checking::answer::read_answer;
use crate::checking::checker::{Checker, Mode};
use crate::checking::demo::Showing;
use crate::checking::verdict::Verdict;
use crate::content::catalog::Catalog;
use crate::content::exercise::{Exercise, PARTS};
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
    fn locate(args: &Args) -> Result<Self> {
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

    fn renew(&self) -> Result<Option<String>> {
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

    fn named_or_next(&self, name: Option<&str>) -> Result<&Exercise> {
        match name {
            Some(name) => self.catalog.find(name),
            None => self
                .next()?
                .context("every exercise is solved, so give a NAME"),
        }
    }

    fn shown(&self, exercise: &Exercise) -> String {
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
        let page = std::path::absolute(page)?;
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
