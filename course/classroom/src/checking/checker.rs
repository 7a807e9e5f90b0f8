//! Runs an answer together with its exercise's checks, and reads what it reports.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::Read;
use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};
use lens::Diagnosis;
use lens::tools::child::{Keep, Limits};

use crate::checking::compiler::Compiler;
pub use crate::checking::compiler::Mode;
use crate::checking::demo::{self, Showing};
use crate::checking::sandbox::{self, View};
use crate::checking::verdict::{CHECK_TIME, Verdict};
use crate::checking::{interrupt, waits};
use crate::content::exercise::Exercise;
use crate::files;

const SOURCES: [&str; 4] = ["solution.rs", "starter.rs", "checks.rs", "private.rs"];

pub struct Checker {
    compiler: Compiler,
}

impl Checker {
    pub fn new(mode: Mode) -> Result<Self> {
        let compiler = Compiler::new(mode)?;
        Ok(Self { compiler })
    }

    /// Fails, and gives no verdict, if the fault is in the exercise or the machine.
    pub fn check(&self, exercise: &Exercise, answer: &str) -> Result<Verdict> {
        let verdict = self.judge(exercise, answer)?;
        if verdict.doubtful {
            self.prove(exercise)?;
        }
        Ok(verdict)
    }

    /// Compiles the solution, so that a first answer finds most of its code compiled already.
    pub fn warm_up(&self, exercise: &Exercise) -> Result<()> {
        if let Some(solution) = exercise.solution()? {
            self.compiler.build(exercise, &solution, "check")?;
        }
        Ok(())
    }

    /// Looks for the faults of an exercise that its solution does not show.
    pub fn vet(&self, exercise: &Exercise) -> Result<()> {
        for path in files::list(&exercise.dir)? {
            let name = files::name(&path).to_lowercase();
            let is_read = SOURCES
                .iter()
                .any(|it| *it == name && exercise.dir.join(it).exists());
            if name.ends_with(".rs") && !is_read {
                let (path, known) = (files::shown(&path), SOURCES.join(", "));
                eprintln!("warning: {path} is not used. An exercise's files are {known}.");
            }
        }
        if exercise.private_checks()?.is_some() {
            let starter = exercise.starter()?;
            let build = |checks| self.compiler.build(exercise, &starter, checks);
            let private = build("private")?;
            ensure!(
                private.program.is_some() || build("check")?.program.is_none(),
                "the private.rs of `{}` needs something that its starter lacks, so right answers \
                 would not compile:\n\n{}",
                exercise.name,
                private.messages.verdict().evidence()
            );
        }
        Ok(())
    }

    /// Tries code that is known to be sound. If that fails too, no answer is to blame.
    fn prove(&self, exercise: &Exercise) -> Result<()> {
        let (what, code, expected) = match exercise.solution()? {
            Some(solution) => ("solution", solution, "pass"),
            None => (
                "starter",
                exercise.starter()?,
                exercise.bug.as_deref().unwrap_or("todo"),
            ),
        };
        let verdict = self.judge(exercise, &code)?;
        ensure!(
            !verdict.doubtful || verdict.is(expected),
            "`{}` cannot be checked here: even its own {what} fails, so the fault is in the \
             exercise or the set-up and not in an answer.\n\n{}",
            exercise.name,
            verdict.evidence()
        );
        Ok(())
    }

    fn judge(&self, exercise: &Exercise, answer: &str) -> Result<Verdict> {
        let verdict = self.judge_by("check", exercise, answer)?;
        if verdict.passed() && exercise.private_checks()?.is_some() {
            return self.judge_by("private", exercise, answer);
        }
        Ok(verdict)
    }

    fn judge_by(&self, checks: &str, exercise: &Exercise, answer: &str) -> Result<Verdict> {
        let build = self.compiler.build(exercise, answer, checks)?;
        let Some(program) = &build.program else {
            return Ok(build.messages.verdict());
        };
        let start = Instant::now();
        let mut verdict = self.run_checks(program, build.scratch.path(), None)?;
        verdict.took = start.elapsed();
        // In the sandbox a program cannot read itself, which is where the lens finds the lines.
        if verdict.is_stuck && !self.compiler.is_sandboxed() {
            self.look_closer(exercise, answer, checks, &mut verdict)?;
        }
        verdict.warnings = build.messages.warnings(verdict.label() == "todo");
        verdict.doubt_unless_in(exercise);
        Ok(verdict)
    }

    /// Runs the check that got stuck again, under the lens, and adds where each task waits.
    fn look_closer(
        &self,
        exercise: &Exercise,
        answer: &str,
        checks: &str,
        verdict: &mut Verdict,
    ) -> Result<()> {
        let build = self.compiler.build_for_lens(exercise, answer, checks)?;
        let Some(program) = &build.program else {
            return Ok(());
        };
        let again = self.run_checks(program, build.scratch.path(), Some(&verdict.check))?;
        if again.is_stuck {
            if let Some(cause @ (Diagnosis::Deadlock | Diagnosis::LostWaker)) =
                again.tasks.diagnosis
                && verdict.is("wrong-result")
            {
                verdict.diagnosis = Some(cause.name().to_owned());
            }
            let shown = self.compiler.shown(exercise);
            verdict.waits = waits::describe(again.tasks, exercise, answer, &shown);
        }
        Ok(())
    }

    /// With `watched`, it runs that check alone, under the lens.
    fn run_checks(&self, program: &Path, scratch: &Path, watched: Option<&str>) -> Result<Verdict> {
        // We read through our own handle, whatever the answer puts at that path meanwhile.
        let report_path = scratch.join("report");
        let report = File::create_new(&report_path)?;
        if self.compiler.is_sandboxed() {
            sandbox::seal(program, &report_path)?;
        }
        let password = format!("{:x}", RandomState::new().hash_one(0));
        let mode = if watched.is_some() { "look" } else { "check" };
        let mut line = vec![program.into(), mode.into(), report_path.clone().into()];
        line.extend(watched.map(Into::into));
        let view = View {
            readable: &Vec::from_iter(self.compiler.libraries().chain([program])),
            writable: &[&report_path],
            current_dir: scratch,
            is_compiler: false,
        };
        let limits = Limits {
            time: CHECK_TIME,
            started: &|| report.metadata().is_ok_and(|file| file.len() > 0),
            input: Some(&password),
            keep: Keep::Tail(4096),
            ..Limits::default()
        };
        let run = interrupt::run(self.compiler.command(&line, &view), limits)?;

        let mut lines = Vec::new();
        report.take(16 << 20).read_to_end(&mut lines)?;
        let lines = String::from_utf8_lossy(&lines);
        Ok(Verdict::of_run(&lines, &password, run.status, &run.stdout))
    }

    /// Runs the exercise's demo on the terminal, and returns whether it ended well.
    pub fn run(&self, exercise: &Exercise, answer: &str, showing: Showing) -> Result<bool> {
        let build = match showing.trace || showing.timeline.is_some() {
            true => self.compiler.build_for_lens(exercise, answer, "demo")?,
            false => self.compiler.build(exercise, answer, "demo")?,
        };
        if let Some(program) = &build.program {
            return demo::run(exercise, program, &build, showing);
        }
        let verdict = build.messages.verdict();
        if verdict.doubtful {
            self.prove(exercise)?;
        }
        eprintln!("{}", verdict.message());
        Ok(false)
    }
}
