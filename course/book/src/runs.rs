//! Builds programs for the lens, and runs them.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::process::Command;
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use lens::timeline::{End, Run};
use lens::tools::cargo;
use lens::tools::child::{self, Keep, Limits, Output};
use lens::tools::steps::Program;
use lens::tools::target::Target;
use lens::{Diagnosis, FILE_VARIABLE, Recording};

use crate::course::Course;

/// How long a run may take, unless the learner says otherwise.
pub const PATIENCE: Duration = Duration::from_secs(10);
/// Bytes kept of stdout, and of stderr.
const MOST_OUTPUT: usize = 4096;

/// A target of the lens with its arguments, as a page or the command line names it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Call {
    pub target: Target,
    pub args: Vec<String>,
    /// If not, it is built and run as `cargo run` would, and prints just what a reader will see.
    pub is_watched: bool,
}

impl Call {
    pub fn parse(course: &Course, text: &str, needs_lens: bool) -> Result<Self> {
        let mut words = text.split_whitespace().map(str::to_owned);
        let name = words.next().context("name a step, such as v4")?;
        let target = match Program::parse(&name) {
            Ok(program) if !name.ends_with(".rs") => Target::Program(program),
            _ => course.workshop()?.target(name.as_ref())?,
        };
        let args = words.collect();
        let is_watched = needs_lens || !matches!(target, Target::Program(_));
        Ok(Self {
            target,
            args,
            is_watched,
        })
    }

    /// A short name, and what a learner types to run it.
    pub fn title(&self) -> (String, String) {
        let (name, command) = match &self.target {
            Target::Program(program) => (program.name().into(), program.command()),
            Target::Pair(name) => (name.clone(), format!("cargo lens {name}")),
            Target::File(path) => {
                let name = path.file_stem().unwrap_or_default().display().to_string();
                (name, format!("cargo lens {}", path.display()))
            }
        };
        let dashes = if self.args.is_empty() { "" } else { " -- " };
        (name, command + dashes + &self.args.join(" "))
    }
}

type Starter = Box<dyn Fn() -> Command + Sync>;
type Once = Arc<OnceLock<Result<Run, String>>>;

pub struct Runs<'a> {
    pub course: &'a Course,
    built: HashMap<(Target, bool), Result<Starter>>,
    done: Mutex<HashMap<Call, Once>>,
    /// Runs take turns at these, or dozens at once would make each look hung.
    slots: [Mutex<()>; 8],
}

impl<'a> Runs<'a> {
    /// Builds all that it can: one broken program does not stop the others.
    pub fn build(course: &'a Course, calls: &[Call]) -> Result<Self> {
        let (mut watched, mut plain) = (HashSet::new(), BTreeMap::<_, Vec<_>>::new());
        for call in calls {
            match &call.target {
                Target::Program(it) if !call.is_watched => {
                    plain.entry(&it.package).or_default().push(it)
                }
                target => drop(watched.insert(target.clone())),
            }
        }
        let (watched, mut built) = (Vec::from_iter(watched), HashMap::new());
        for (target, executable) in watched.iter().zip(course.workshop()?.build(&watched)?) {
            let starter = executable.map(|it| Box::new(move || it.command()) as Starter);
            built.insert((target.clone(), true), starter);
        }
        // A package at a time, or cargo would build each anew with the features of the others.
        for programs in plain.into_values() {
            let mut command = cargo::command(&course.root);
            command.args(["build", "--quiet", "--keep-going"]);
            for program in &programs {
                command.args(program.selection());
                command.args(
                    program
                        .example
                        .is_none()
                        .then(|| format!("--bin={}", program.package)),
                );
            }
            let made = cargo::build(&mut command)?;
            for program in programs {
                let problem = format!(
                    "`{}` does not build\n{}",
                    program.command(),
                    made.errors.concat()
                );
                let path = made
                    .executables
                    .get(program.name())
                    .cloned()
                    .context(problem);
                let starter = path.map(|it| Box::new(move || Command::new(&it)) as Starter);
                built.insert((Target::Program(program.clone()), false), starter);
            }
        }
        Ok(Self {
            course,
            built,
            done: Mutex::default(),
            slots: Default::default(),
        })
    }

    /// Each call runs once, however many pages show it.
    pub fn once(&self, call: &Call, hang: Option<Diagnosis>) -> Result<Run> {
        let mut done = self.done.lock().expect("no holder panics");
        let once = done.entry(call.clone()).or_default().clone();
        let slot = &self.slots[done.len() % self.slots.len()];
        drop(done);
        let record = || {
            let _turn = slot.lock();
            self.record(call, PATIENCE, hang)
                .map_err(|it| format!("{it:#}"))
        };
        once.get_or_init(record).clone().map_err(|it| anyhow!(it))
    }

    /// Runs `call` until it ends, `patience` is up, or the lens has found `hang`.
    pub fn record(&self, call: &Call, patience: Duration, hang: Option<Diagnosis>) -> Result<Run> {
        let starter = self.built[&(call.target.clone(), call.is_watched)].as_ref();
        let mut command = starter.map_err(|error| anyhow!("{error:#}"))?();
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
        command
            .args(&call.args)
            .envs(call.is_watched.then_some((FILE_VARIABLE, &file)));
        // A panic's backtrace would put this machine's paths in the book.
        command.env("RUST_BACKTRACE", "0");
        let start = Instant::now();
        let finished = child::run(command, &limits)?;
        let waited = patience.min(Duration::from_secs(start.elapsed().as_secs() + 1));
        let end = finished.status.map_or(End::TimedOut(waited), End::from);
        let (name, command) = call.title();
        Ok(Run {
            stdout: text(finished.stdout),
            stderr: text(finished.stderr),
            ..Run::new(name, command, &self.course.root, recording(), end)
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
