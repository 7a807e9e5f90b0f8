//! Builds programs for the lens, and runs them.

use std::collections::HashMap;
use std::process::Command;
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use lens::timeline::{End, Run};
use lens::tools::cargo::{self, Built};
use lens::tools::child::{self, Keep, Limits, Output};
use lens::tools::steps::Program;
use lens::{Diagnosis, FILE_VARIABLE, Recording};

use crate::course::Course;

/// How long a run may take, unless the learner says otherwise.
pub const PATIENCE: Duration = Duration::from_secs(10);
/// Bytes kept of stdout, and of stderr.
const MOST_OUTPUT: usize = 4096;

type Once = Arc<OnceLock<Result<Run, String>>>;

pub struct Runs<'a> {
    pub course: &'a Course,
    built: Built,
    done: Mutex<HashMap<Program, Once>>,
}

impl<'a> Runs<'a> {
    /// Builds all that it can: one broken program does not stop the others.
    pub fn build<'b>(
        course: &'a Course,
        programs: impl IntoIterator<Item = &'b Program>,
    ) -> Result<Self> {
        let mut built = Built::default();
        let mut packages: Vec<_> = programs.into_iter().map(|it| &it.package).collect();
        packages.sort();
        packages.dedup();
        for package in packages {
            let mut command = cargo::command(&course.root);
            command.args([
                "build",
                "--quiet",
                "--keep-going",
                "--examples",
                "-p",
                package,
            ]);
            command.args((package != "book").then_some("--bins"));
            let more = cargo::build(&mut command)?;
            built.executables.extend(more.executables);
            built.errors.extend(more.errors);
        }
        Ok(Self {
            course,
            built,
            done: Mutex::default(),
        })
    }

    /// Each program runs once, however many pages show it, so its output and its timeline agree.
    pub fn once(&self, program: &Program, hang: Option<Diagnosis>) -> Result<Run> {
        let mut done = self.done.lock().expect("no holder panics");
        let once = done.entry(program.clone()).or_default().clone();
        drop(done);
        let record = || {
            self.record(program, PATIENCE, hang)
                .map_err(|it| format!("{it:#}"))
        };
        once.get_or_init(record).clone().map_err(|it| anyhow!(it))
    }

    /// Runs `program` until it ends, `patience` is up, or the lens has found `hang`.
    pub fn record(
        &self,
        program: &Program,
        patience: Duration,
        hang: Option<Diagnosis>,
    ) -> Result<Run> {
        let executable = self
            .built
            .executables
            .get(program.name())
            .with_context(|| {
                let errors = &self.built.errors;
                let own = errors.iter().find(|it| it.contains(&program.package));
                let error = own.or(errors.first()).map_or("", |it| it.trim_end());
                format!("`{}` does not build\n{error}", program.command())
            })?;
        let folder = tempfile::tempdir()?;
        let file = folder.path().join("recording");
        let recording = || Recording::read(&file).unwrap_or_default();
        let has_hung = || {
            thread::sleep(Duration::from_millis(15));
            let report = recording().report;
            report.settled && report.diagnosis == hang
        };
        let limits = Limits {
            time: patience,
            stop: &|| hang.is_some() && has_hung(),
            input: Some(""),
            keep: Keep::Heads(MOST_OUTPUT),
            ..Limits::default()
        };
        let mut command = Command::new(executable);
        command
            .args(&program.args)
            .env(FILE_VARIABLE, &file)
            .env("STEP_TRACE_FILE", &file);
        let start = Instant::now();
        let finished = child::run(command, &limits)?;
        let waited = patience.min(Duration::from_secs(start.elapsed().as_secs() + 1));
        let end = finished.status.map_or(End::TimedOut(waited), End::from);
        Ok(Run {
            stdout: text(finished.stdout),
            stderr: text(finished.stderr),
            ..Run::new(
                program.name(),
                program.command(),
                &self.course.root,
                recording(),
                end,
            )
        })
    }
}

fn text(Output { kept, total }: Output) -> String {
    let text = String::from_utf8_lossy(&kept);
    match total - kept.len() {
        0 => text.into_owned(),
        rest => format!("{text}\n[cut at {MOST_OUTPUT} bytes; {rest} more followed]"),
    }
}
