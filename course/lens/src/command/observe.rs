//! Runs what was built, on our terminal, and writes the timeline however it ends.

use std::cell::{Cell, OnceCell};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use lens::timeline::{self, End, Run};
use lens::tools::child::{self, Limits};
use lens::{Diagnosis, Place, Recording, Report};
use serde_json::json;

use crate::args::Args;

/// How long a program gets to deal with Ctrl-C itself.
const GRACE: Duration = Duration::from_secs(1);
/// How long a program gets to begin its recording, and to write it for the first time.
const START_UP: Duration = Duration::from_secs(3);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub struct Subject {
    pub name: String,
    /// The folder that its files are named from.
    pub root: PathBuf,
    /// Where its timeline goes by default.
    pub folder: PathBuf,
    /// What to do if it records nothing.
    pub hint: &'static str,
}

/// Runs the commands until one fails, and returns the exit code.
pub fn observe(subject: &Subject, commands: Vec<Command>, args: &Args) -> Result<i32> {
    let default = subject.folder.join(format!("{}.html", subject.name));
    let page = args.out.as_ref().unwrap_or(&default);
    // A bad path should not cost a run that was hard to bring about.
    for path in args.json.iter().chain([page]) {
        let opened = fs::create_dir_all(path.parent().unwrap_or(path));
        let opened = opened.and_then(|()| File::options().append(true).create(true).open(path));
        opened.with_context(|| format!("cannot write {}", path.display()))?;
    }
    ctrlc::set_handler(|| INTERRUPTED.store(true, SeqCst))?;

    let (start, hinted) = (Instant::now(), Cell::new(false));
    let hint = || {
        if !hinted.replace(true) {
            say(&format!("lens: nothing was recorded: {}", subject.hint));
        }
    };
    let (mut recording, mut end, mut code) = (None, End::Exited(0), 0);
    for command in commands {
        let latest;
        (latest, end, code) = run(command, start, args.timeout, &hint)?;
        if code != 0 {
            recording = latest;
            break;
        }
        recording = latest.or(recording);
    }
    let mut recording = recording.unwrap_or_else(|| {
        hint();
        Recording::default()
    });
    conclude(&mut recording, end, &subject.root);

    if let Some(path) = &args.json {
        write(path, &format!("{:#}\n", as_json(&recording.report)))?;
    }
    let run = Run::new(&subject.name, &args.typed, &subject.root, recording, end);
    write(page, &timeline::page(&[&run]))?;
    say(&format!("lens: the timeline is in {}", page.display()));
    Ok(code)
}

fn run(
    mut command: Command,
    start: Instant,
    timeout: Option<Duration>,
    hint: &dyn Fn(),
) -> Result<(Option<Recording>, End, i32)> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("recording");
    command.env(lens::FILE_VARIABLE, &file);
    let (began, interrupted) = (Instant::now(), OnceCell::new());
    let stop = || {
        let size = file.metadata().ok().map(|file| file.len());
        if size.is_none() && began.elapsed() > START_UP {
            hint();
        }
        let is_written = size != Some(0) || began.elapsed() > START_UP;
        let is_late = timeout.is_some_and(|limit| start.elapsed() >= limit);
        is_late && is_written
            || INTERRUPTED.load(SeqCst) && interrupted.get_or_init(Instant::now).elapsed() > GRACE
    };
    let limits = Limits {
        stop: &stop,
        ..Limits::default()
    };
    let status = child::run(command, &limits)?.status;
    let (end, code) = match (status.map(code), timeout) {
        // The signal may have ended the program before we heard of it ourselves.
        (Some(code), _)
            if status.and_then(|it| it.code()) != Some(code)
                && (code == 130 || INTERRUPTED.load(SeqCst)) =>
        {
            (End::Interrupted, code)
        }
        (Some(code), _) => (status.map_or(End::Crashed, End::from), code),
        (None, Some(limit)) if !INTERRUPTED.load(SeqCst) => (End::TimedOut(limit), 124),
        (None, _) => (End::Interrupted, 130),
    };
    Ok((Recording::read(&file).ok(), end, code))
}

/// As a shell would give it.
fn code(status: ExitStatus) -> i32 {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return 128 + signal;
    }
    match status.code() {
        // STATUS_CONTROL_C_EXIT.
        Some(code) if cfg!(windows) && code as u32 == 0xC000_013A => 130,
        code => code.unwrap_or(1),
    }
}

/// Makes the report agree with how the run ended, and says what the program had no time to.
fn conclude(recording: &mut Recording, end: End, root: &Path) {
    let report = &mut recording.report;
    if let End::Exited(_) | End::Crashed = end {
        report.diagnosis = report.diagnosis.filter(|_| recording.finished);
        return;
    }
    report.diagnosis.get_or_insert(Diagnosis::Waiting);
    say(&format!("lens: {end}"));
    if !report.settled && !report.tasks.is_empty() {
        say(report.describe(|place| place.code(root)).trim_end());
    }
}

fn as_json(report: &Report) -> serde_json::Value {
    let tasks = report.tasks.iter().map(|task| {
        json!({
            "spawned_at": task.spawned_at.to_string(),
            "waits_at": Vec::from_iter(task.waits_at.iter().map(Place::to_string)),
            "waits_for": task.waits_for,
        })
    });
    json!({ "diagnosis": report.diagnosis.map(Diagnosis::name), "tasks": Vec::from_iter(tasks) })
}

fn write(path: &Path, text: &str) -> Result<()> {
    fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))
}

pub fn say(line: &str) {
    // `eprintln!` would panic on a closed stderr, and lose the timeline.
    let _ = writeln!(io::stderr(), "{line}");
}
