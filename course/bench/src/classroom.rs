//! How long a learner waits for a verdict.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::measure::median;
use crate::{report, timed};

/// The median from save to verdict may be so many empty builds.
const RATIO: f64 = 3.3;

pub struct Exercise {
    pub name: String,
    file: PathBuf,
    pub solution: String,
}

pub fn class(work: &Path) -> Command {
    let mut cargo = crate::cargo();
    cargo.args(["class", "--dir"]).arg(work);
    cargo
}

pub fn exercises(work: &Path) -> Result<Vec<Exercise>> {
    timed(class(work).arg("init"))?;
    let exercise = |file: PathBuf| {
        let name = file.file_stem().unwrap_or_default().display().to_string();
        let (_, solution) = timed(class(work).args(["solution", &name]))?;
        Ok(Exercise {
            name,
            file,
            solution,
        })
    };
    let files = fs::read_dir(work.join("exercises"))?;
    files.map(|entry| exercise(entry?.path())).collect()
}

/// Saves each exercise's solution over its starter, and then a small edit, while `watch` runs.
pub fn check(_rounds: usize) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let work = scratch.path().join("work");
    eprintln!("check");
    let (cold, _) = timed(class(&work).env("CARGO_TARGET_DIR", scratch.path().join("target")))?;
    report::seconds("a cold `cargo class`", cold, 60.0);

    let exercises = exercises(&work)?;
    // A learner has seen the starter fail by then.
    class(&work).args(["check", "--all"]).output()?;
    let mut watch = class(&work);
    let mut watch = watch
        .arg("watch")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut lines = BufReader::new(watch.stdout.take().context("no pipe")?).lines();
    let mut next_line = |start: &str| {
        let mut lines = lines.by_ref().map_while(Result::ok);
        lines
            .find(|line| line.starts_with(start))
            .context("`watch` has ended")
    };
    let (mut floors, mut firsts, mut edits) = (Vec::new(), Vec::new(), Vec::new());
    fs::write(scratch.path().join("empty.rs"), "fn main() {}")?;
    let (_, sysroot) = timed(Command::new("rustc").arg("--print=sysroot"))?;
    let mut empty = Command::new(Path::new(sysroot.trim()).join("bin/rustc"));
    empty.arg("empty.rs").current_dir(scratch.path());
    next_line("Save the file")?;
    for Exercise {
        name,
        file,
        solution,
    } in &exercises
    {
        floors.push(timed(&mut empty)?.0);
        // The second moves every line, so the answer's code is generated again.
        for (times, text) in [
            (&mut firsts, solution),
            (&mut edits, &format!("\n{solution}")),
        ] {
            let start = Instant::now();
            fs::write(file, text)?;
            let verdict = next_line(&format!("{name}: "))?;
            times.push((start.elapsed().as_secs_f64(), name));
            ensure!(verdict.contains(": pass"), "{verdict}");
            next_line("Save the file")?;
        }
    }
    watch.stdin.take().context("no pipe")?.write_all(b"q\n")?;
    watch.wait()?;

    let floor = median(floors);
    println!("an empty rustc build: {}", report::time(floor));
    for (save, mut times) in [
        ("the solution over the starter", firsts),
        ("a small edit", edits),
    ] {
        times.sort_by(|a, b| b.0.total_cmp(&a.0));
        let typical = median(times.iter().map(|(time, _)| *time));
        let ratio = typical / floor;
        let mark = if ratio <= RATIO { "" } else { " MISSED" };
        println!(
            "save to verdict, {save}, the median: {}, or {ratio:.1} empty builds (target, at most {RATIO}{mark})",
            report::time(typical)
        );
        let (worst, name) = times[0];
        report::seconds(
            &format!("save to verdict, {save}, the slowest ({name})"),
            worst,
            0.5,
        );
    }
    Ok(())
}
