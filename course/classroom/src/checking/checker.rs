//! Runs an answer together with its exercise's checks, and reads what it reports.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::Read;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};
use lens::tools::child::{Keep, Limits};

pub use crate::checking::compiler::Mode;
use crate::checking::compiler::{Build, Compiler};
use crate::checking::interrupt;
use crate::checking::sandbox::{self, View};
use crate::checking::verdict::{CHECK_TIME, Verdict};
use crate::content::exercise::Exercise;

const DEMO_TIME: Duration = Duration::from_secs(15);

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
        let mut verdict = self.run_checks(program, build.scratch.path())?;
        verdict.warnings = build.messages.warnings(verdict.label() == "todo");
        verdict.doubt_unless_in(exercise);
        Ok(verdict)
    }

    fn run_checks(&self, program: &Path, scratch: &Path) -> Result<Verdict> {
        // We read through our own handle, whatever the answer puts at that path meanwhile.
        let report_path = scratch.join("report");
        let report = File::create_new(&report_path)?;
        if self.compiler.is_sandboxed() {
            sandbox::seal(program, &report_path)?;
        }
        let password = format!("{:x}", RandomState::new().hash_one(0));
        let line = [program.into(), "check".into(), report_path.clone().into()];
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
    pub fn run(&self, exercise: &Exercise, answer: &str, trace: bool) -> Result<bool> {
        let Build {
            scratch: _scratch,
            program,
            messages,
        } = self.compiler.build(exercise, answer, "demo")?;
        let Some(program) = program else {
            let verdict = messages.verdict();
            if verdict.doubtful {
                self.prove(exercise)?;
            }
            eprintln!("{}", verdict.message());
            return Ok(false);
        };
        let mut command = Command::new(program);
        command.arg(if trace { "trace" } else { "run" });
        let limits = Limits {
            time: DEMO_TIME,
            input: Some(""),
            ..Limits::default()
        };
        let status = interrupt::run(command, limits)?.status;
        if status.is_none() {
            eprintln!("Stopped after {DEMO_TIME:?}.");
        }
        Ok(status.is_some_and(|status| status.success()))
    }
}
