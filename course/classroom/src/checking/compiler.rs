//! Builds an answer and its exercise's checks into one program.

use std::ffi::OsString;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use lens::tools::child::{Keep, Limits};
use lens::tools::source;
use tempfile::TempDir;

use crate::checking::compile_error::Messages;
use crate::checking::interrupt;
use crate::checking::kit::Kit;
use crate::checking::sandbox::{self, View};
use crate::checking::sources::write_sources;
use crate::checking::toolchain;
use crate::content::exercise::Exercise;
use crate::files;

const BUILD_TIME: Duration = Duration::from_secs(60);

pub enum Mode {
    /// A learner's own code, which is saved again and again. Messages name files under this folder.
    Learner(String),
    /// Each answer is built from nothing, so that none can affect another.
    Isolated,
    /// The same, in a sandbox.
    Sandboxed,
}

pub struct Compiler {
    kit: Kit,
    mode: Mode,
    link_flags: Vec<String>,
}

pub struct Build {
    pub scratch: TempDir,
    /// The folder that the program's files are named from.
    pub sources: PathBuf,
    /// `None` if it did not compile.
    pub program: Option<PathBuf>,
    pub messages: Messages,
}

impl Compiler {
    pub fn new(mode: Mode) -> Result<Self> {
        let sandboxed = matches!(mode, Mode::Sandboxed);
        if sandboxed {
            sandbox::require()?;
        }
        let mut compiler = Self {
            kit: Kit::get()?,
            mode,
            link_flags: toolchain::link_flags(),
        };
        // A linker in the user's home folder is hidden from the sandbox. The system's is not.
        if sandboxed && !compiler.link_flags.is_empty() && !compiler.links()? {
            compiler.link_flags.clear();
        }
        Ok(compiler)
    }

    fn links(&self) -> Result<bool> {
        let scratch = self.kit.scratch()?;
        files::write(&scratch.path().join("main.rs"), "fn main() {}")?;
        Ok(self.rustc(scratch.path(), &["main.rs".into()])?.0)
    }

    /// `purpose` is `check`, `private` or `demo`.
    pub fn build(&self, exercise: &Exercise, answer: &str, purpose: &str) -> Result<Build> {
        self.build_with(exercise, answer, purpose, false)
    }

    /// The same, so that the lens can name the lines where tasks wait.
    pub fn build_for_lens(
        &self,
        exercise: &Exercise,
        answer: &str,
        purpose: &str,
    ) -> Result<Build> {
        let marked = source::watched(answer, Path::new(""));
        let build = self.build_with(exercise, &marked, purpose, true)?;
        if build.program.is_none() {
            return self.build_with(exercise, answer, purpose, true);
        }
        // Whatever shows its lines is to show them as they were written.
        files::write(&build.sources.join(exercise.file()), answer)?;
        Ok(build)
    }

    /// The answer's file, as the learner would type it.
    pub fn shown(&self, exercise: &Exercise) -> String {
        match &self.mode {
            Mode::Learner(folder) => Path::new(folder)
                .join(exercise.file())
                .display()
                .to_string(),
            _ => exercise.file(),
        }
    }

    fn build_with(
        &self,
        exercise: &Exercise,
        answer: &str,
        purpose: &str,
        for_lens: bool,
    ) -> Result<Build> {
        let scratch = self.kit.scratch()?;
        let program = format!("answer{}", std::env::consts::EXE_SUFFIX);
        let program = scratch.path().join(program);
        let mut flags = Vec::from(["--cfg", purpose, "-o"].map(OsString::from));
        flags.push(program.clone().into());
        let mut inner = String::new();
        if for_lens {
            flags.extend(["-Cdebuginfo=limited", "-Cstrip=none"].map(OsString::from));
            flags.extend(self.kit.link_as("lens", "lens"));
        }
        let (sources, _lock) = match &self.mode {
            Mode::Learner(_) if for_lens => (scratch.path().to_owned(), None),
            Mode::Learner(folder) => {
                let shown = Path::new(folder).join("exercises");
                flags.push(format!("--remap-path-prefix=exercises={}", shown.display()).into());
                // With the usual 256 units, handling their files takes longer than they save.
                flags.extend(
                    ["-Cincremental=incremental", "-Ccodegen-units=12"].map(OsString::from),
                );
                let cache = self.kit.cache(&exercise.name).join(purpose);
                fs::create_dir_all(&cache)?;
                let lock = File::create(cache.join("lock"))?;
                fs4::FileExt::lock(&lock)?;
                (cache, Some(lock))
            }
            _ => {
                // `include_str!` and `#[path]` need a name, which the answer cannot guess. Nor
                // does `file!()` tell it.
                inner = format!("{:x}/", RandomState::new().hash_one(0));
                for prefix in [inner.clone(), format!("{inner}..")] {
                    flags.push(format!("--remap-path-prefix={prefix}=").into());
                }
                (scratch.path().to_owned(), None)
            }
        };
        write_sources(&sources, &inner, exercise, answer, purpose)?;
        flags.push(format!("{inner}main.rs").into());

        // The probe's std has locks and sleeps that the checks can see. rustc would name it in its
        // messages, though, so whatever does not compile with it gets the real one.
        let std = self.kit.link_as("probe_std", "std");
        let watched = Vec::from_iter(flags.iter().cloned().chain(std));
        let (built, output) = match self.rustc(&sources, &watched)? {
            (false, output) if output.contains('{') && watched != flags => {
                self.rustc(&sources, &flags)?
            }
            result => result,
        };
        Ok(Build {
            scratch,
            sources,
            program: built.then_some(program),
            messages: Messages::parse(&output, &exercise.name),
        })
    }

    /// Runs rustc in `sources`. Returns whether that worked, and what rustc said.
    fn rustc(&self, sources: &Path, flags: &[OsString]) -> Result<(bool, String)> {
        let mut line = self.kit.rustc();
        line.extend(self.link_flags.iter().map(OsString::from));
        line.extend_from_slice(flags);
        let readable = self.kit.deps.iter().chain([&self.kit.sysroot]);
        let view = View {
            readable: &readable.map(PathBuf::as_path).collect::<Vec<_>>(),
            writable: &[sources],
            current_dir: sources,
            is_compiler: true,
        };
        let limits = Limits {
            time: BUILD_TIME,
            input: Some(""),
            keep: Keep::Tail(4 << 20),
            ..Limits::default()
        };
        let mut rustc = self.command(&line, &view);
        if cfg!(target_os = "linux") {
            // rustc's allocator then takes huge pages and gives none back, which saves a tenth.
            rustc.env("MALLOC_CONF", "thp:always,dirty_decay_ms:-1,narenas:1");
        }
        let rustc = interrupt::run(rustc, limits)?;
        let output = String::from_utf8_lossy(&rustc.stdout.kept);
        Ok(match rustc.status {
            Some(status) => (status.success(), output.into()),
            None => (false, format!("rustc was stopped after {BUILD_TIME:?}.")),
        })
    }

    /// What a program needs to see in order to run.
    pub fn libraries(&self) -> impl Iterator<Item = &Path> {
        self.kit.shared_from.iter().map(PathBuf::as_path)
    }

    pub fn is_sandboxed(&self) -> bool {
        matches!(self.mode, Mode::Sandboxed)
    }

    pub fn command(&self, line: &[OsString], view: &View) -> Command {
        if self.is_sandboxed() {
            return sandbox::command(line, view);
        }
        let mut command = Command::new(&line[0]);
        command.args(&line[1..]).current_dir(view.current_dir);
        command.env("RUST_BACKTRACE", "0");
        command
    }
}
