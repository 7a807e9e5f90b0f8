//! `cargo book timeline`: records a learner's own runs into one file.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::course::Course;
use crate::html::count;
use crate::program::{Built, Program};
use crate::run::Run;
use crate::timeline;

pub fn record(
    course: &Course,
    programs: &[Program],
    patience: Duration,
    out: Option<PathBuf>,
) -> Result<()> {
    let names: Vec<_> = programs.iter().map(Program::name).collect();
    let default = || {
        course
            .root
            .join("target")
            .join(format!("timeline-{}.html", names.join("-")))
    };
    let path = out.unwrap_or_else(default);

    let mut runs = Vec::new();
    for program in programs {
        eprintln!("Recording `{}` …", program.command());
        let mut built = Built::default();
        built.add(course, &program.selection())?;
        let run = Run::record(program, built.executable(program)?, patience)?;
        // A step that refused its arguments has not run, so there is nothing to draw.
        ensure!(!run.was_refused(), "{}", run.stderr.trim_end());
        let events = count(run.trace.events.len() + run.trace.cut, "event");
        eprintln!("{events}, {}", run.end.describe());
        runs.push(run);
    }

    let runs: Vec<_> = runs.iter().collect();
    let text = match path.extension() {
        Some(extension) if extension == "svg" => timeline::picture(&runs),
        _ => timeline::standalone(course, &runs),
    };
    let written = fs::create_dir_all(path.parent().unwrap_or(&course.root));
    let written = written.and_then(|()| fs::write(&path, text));
    written.with_context(|| format!("cannot write {}", path.display()))?;
    println!("{}", path.display());
    Ok(())
}
