//! `cargo book timeline`: records a learner's own runs into one file.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use lens::timeline::{self, End};
use lens::tools::steps::Program;
use lens::tools::target::Target;

use crate::course::Course;
use crate::html::count;
use crate::runs::{Call, Runs};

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
        let target = Target::Program(Program {
            args: Vec::new(),
            ..program.clone()
        });
        let calls = [Call {
            target,
            args: program.args.clone(),
            is_watched: true,
        }];
        let run = Runs::build(course, &calls)?.record(&calls[0], patience, None)?;
        let events = run.recording.events.len() + run.recording.skipped as usize;
        // A step that refused its arguments has not run, so there is nothing to draw.
        ensure!(
            run.end != End::Exited(2) || events > 0,
            "{}",
            run.stderr.trim_end()
        );
        eprintln!("{}, {}", count(events, "event"), run.verdict());
        runs.push(run);
    }

    let runs: Vec<_> = runs.iter().collect();
    let text = match path.extension() {
        Some(extension) if extension == "svg" => timeline::picture(&runs),
        _ => timeline::page(&runs),
    };
    let written = fs::create_dir_all(path.parent().unwrap_or(&course.root));
    let written = written.and_then(|()| fs::write(&path, text));
    written.with_context(|| format!("cannot write {}", path.display()))?;
    println!("{}", path.display());
    Ok(())
}
