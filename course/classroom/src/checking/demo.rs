//! `cargo class run`: an answer on its exercise's example, on the learner's terminal.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use lens::Recording;
use lens::timeline::{self, End, Run};
use lens::tools::child::{Finished, Limits};

use crate::checking::compiler::Build;
use crate::checking::interrupt;
use crate::content::exercise::Exercise;
use crate::files;

const DEMO_TIME: Duration = Duration::from_secs(15);

/// What the lens is to show of a run.
#[derive(Clone, Copy, Default)]
pub struct Showing<'a> {
    /// Each poll and wake, as it happens.
    pub trace: bool,
    /// The file to write a timeline to.
    pub timeline: Option<&'a Path>,
}

/// Returns whether it ended well.
pub fn run(exercise: &Exercise, program: &Path, build: &Build, showing: Showing) -> Result<bool> {
    let recording = build.scratch.path().join("recording");
    let mut command = Command::new(program);
    command.arg(if showing.trace { "trace" } else { "run" });
    command.env(lens::ROOT_VARIABLE, &build.sources);
    if showing.timeline.is_some() {
        command.env(lens::FILE_VARIABLE, &recording);
    }
    let limits = Limits {
        time: DEMO_TIME,
        input: Some(""),
        ..Limits::default()
    };
    interrupt::run_and(command, limits, |Finished { status, .. }, interrupted| {
        let end = match status {
            Some(status) => End::from(status),
            None if interrupted => End::Interrupted,
            None => End::TimedOut(DEMO_TIME),
        };
        if status.is_none() {
            eprintln!("{end}");
        }
        if let Some(page) = showing.timeline {
            let (name, recording) = (&exercise.name, Recording::read(&recording)?);
            let typed = format!("cargo class run {name} --timeline");
            let run = Run::new(name, typed, &build.sources, recording, end);
            files::write(page, timeline::page(&[&run]))?;
            say!("\nThe timeline is in {}", files::shown(page))?;
        }
        Ok(end == End::Exited(0))
    })
}
