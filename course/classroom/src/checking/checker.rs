//! Builds an answer together with its exercise's checks, runs it, and reads what it reports.

use std::ffi::OsString;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use tempfile::TempDir;

use crate::checking::child::{self, Limits};
use crate::checking::compile_error::Messages;
use crate::checking::kit::Kit;
use crate::checking::sandbox::{self, View};
use crate::checking::sources::write_sources;
use crate::checking::verdict::{CHECK_TIME, Verdict};
use crate::content::exercise::Exercise;

const BUILD_TIME: Duration = Duration::from_secs(60);
const DEMO_TIME: Duration = Duration::from_secs(15);

pub enum Mode {
    /// A learner's own code, which is saved again and again. Messages name files under this folder.
    Learner(String),
    /// Each answer is built from nothing, so that none can affect another.
    Isolated,
    /// The same, in a sandbox.
    Sandboxed,
}

pub struct Checker {
    kit: Kit,
    mode: Mode,
}

struct Program {
    scratch: TempDir,
    path: PathBuf,
    warnings: String,
}

impl Checker {
    pub fn new(mode: Mode) -> Result<Self> {
        if let Mode::Sandboxed = mode {
            sandbox::require()?;
        }
        let kit = Kit::get()?;
        Ok(Self { kit, mode })
    }

    pub fn check(&self, exercise: &Exercise, answer: &str) -> Result<Verdict> {
        let program = match self.build(exercise, answer, "check")? {
            Ok(program) => program,
            Err(verdict) => return Ok(verdict),
        };
        // We read through our own handle, whatever the answer puts at that path meanwhile.
        let report_path = program.scratch.path().join("report");
        let report = File::create_new(&report_path)?;
        let password = format!("{:x}", RandomState::new().hash_one(0));
        let line = [
            program.path.clone().into(),
            "check".into(),
            report_path.clone().into(),
        ];
        let view = View {
            readable: &[&program.path],
            writable: &[&report_path],
            current_dir: program.scratch.path(),
            proc: false,
        };
        let limits = Limits {
            time: CHECK_TIME,
            started: &|| report.metadata().is_ok_and(|file| file.len() > 0),
            output: Some(4096),
        };
        let (status, output) = child::run(self.command(&line, &view), &password, &limits)?;

        let mut lines = Vec::new();
        report.take(16 << 20).read_to_end(&mut lines)?;
        let lines = String::from_utf8_lossy(&lines);
        let mut verdict = Verdict::of_run(&lines, &password, status, &output);
        verdict.warnings = program.warnings;
        Ok(verdict)
    }

    /// Runs the exercise's demo on the terminal, and returns whether it ended well.
    pub fn run(&self, exercise: &Exercise, answer: &str, trace: bool) -> Result<bool> {
        let program = match self.build(exercise, answer, "demo")? {
            Ok(program) => program,
            Err(verdict) => {
                eprintln!("{}", verdict.message());
                return Ok(false);
            }
        };
        let mut command = Command::new(&program.path);
        command.arg(if trace { "trace" } else { "run" });
        let limits = Limits {
            time: DEMO_TIME,
            started: &|| true,
            output: None,
        };
        let (status, _) = child::run(command, "", &limits)?;
        if status.is_none() {
            eprintln!("Stopped after {DEMO_TIME:?}.");
        }
        Ok(status.is_some_and(|status| status.success()))
    }

    /// `purpose` is `check` or `demo`.
    fn build(
        &self,
        exercise: &Exercise,
        answer: &str,
        purpose: &str,
    ) -> Result<Result<Program, Verdict>> {
        let scratch = self.kit.scratch()?;
        let path = scratch
            .path()
            .join(format!("answer{}", std::env::consts::EXE_SUFFIX));
        let mut line = self.kit.rustc();
        line.extend(["main.rs", "--cfg", purpose, "-o"].map(OsString::from));
        line.push(path.clone().into());
        let (sources, _lock) = match &self.mode {
            Mode::Learner(folder) => {
                let shown = Path::new(folder).join("exercises");
                line.push(format!("--remap-path-prefix=exercises={}", shown.display()).into());
                line.push("-Cincremental=incremental".into());
                let cache = self.kit.cache(&exercise.name).join(purpose);
                fs::create_dir_all(&cache)?;
                let lock = File::create(cache.join("lock"))?;
                fs4::FileExt::lock(&lock)?;
                (cache, Some(lock))
            }
            _ => (scratch.path().to_owned(), None),
        };
        write_sources(&sources, exercise, answer)?;

        let view = View {
            readable: &[&self.kit.sysroot, &self.kit.deps],
            writable: &[&sources],
            current_dir: &sources,
            proc: true,
        };
        let limits = Limits {
            time: BUILD_TIME,
            started: &|| true,
            output: Some(4 << 20),
        };
        let (status, output) = child::run(self.command(&line, &view), "", &limits)?;
        let messages = Messages::parse(&String::from_utf8_lossy(&output.tail), &exercise.name);
        Ok(match status {
            Some(status) if status.success() => Ok(Program {
                scratch,
                path,
                warnings: messages.warnings(),
            }),
            Some(_) => Err(Verdict::failed("compile-error", messages.explain_errors())),
            None => {
                let detail = format!("rustc was stopped after {BUILD_TIME:?}.");
                Err(Verdict::failed("compile-error", detail))
            }
        })
    }

    fn command(&self, line: &[OsString], view: &View) -> Command {
        if let Mode::Sandboxed = self.mode {
            return sandbox::command(line, view);
        }
        let mut command = Command::new(&line[0]);
        command.args(&line[1..]).current_dir(view.current_dir);
        command.env("RUST_BACKTRACE", "0");
        command
    }
}
