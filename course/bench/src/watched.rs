//! How soon `cargo lens` explains a hang, and what it costs a busy program.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use lens::tools::cargo as tools;
use wait4::Wait4;

use crate::measure::median;
use crate::{WORKSPACE, cargo, report};

const HANG: &str = "course/lens/corpus/deadlock/sender_never_dropped.rs";

/// A project of its own, so that console-subscriber's many crates stay out of the workspace.
const MANIFEST: &str = r#"
[workspace]

[package]
name = "lens-bench"
edition = "2024"

[[bin]]
name = "round_trips"
path = "../../course/bench/lens/round_trips.rs"

[[bin]]
name = "crowd"
path = "../../course/bench/lens/crowd.rs"

[features]
console = ["dep:console-subscriber"]

[dependencies]
callbacks-to-streams-lens = { path = "../../course/lens", default-features = false, features = ["watch"] }
console-subscriber = { version = "0.5", optional = true }
tokio = { version = "1", features = ["full"] }
"#;

pub fn measure(rounds: usize) -> Result<()> {
    eprintln!("lens");
    explain()?;
    let times = (0..rounds).map(|_| explain()).collect::<Result<Vec<_>>>()?;
    report::seconds(
        "from `cargo lens FILE` to the diagnosis",
        median(times),
        3.0,
    );

    let project = Path::new(WORKSPACE).join("target/lens-bench");
    fs::create_dir_all(&project)?;
    fs::write(project.join("Cargo.toml"), MANIFEST)?;
    beside_console(&project, rounds)?;
    let crowd = build(&project, "crowd", "")?;
    for (turns, events) in [("34", "a million"), ("334", "ten million")] {
        let (_, _, peak) = run(Command::new(&crowd).arg(turns))?;
        println!(
            "10,000 tasks and {events} events: {:.1} MiB",
            peak / 1048576.0
        );
    }
    Ok(())
}

/// The seconds until the diagnosis is on stderr.
fn explain() -> Result<f64> {
    let start = Instant::now();
    let mut lens = cargo();
    lens.args(["lens", HANG, "--timeout", "3"])
        .stderr(Stdio::piped());
    let mut lens = lens.spawn()?;
    let mut lines = BufReader::new(lens.stderr.take().context("no pipe")?).lines();
    let found = lines.any(|line| line.is_ok_and(|line| line.starts_with("deadlock: ")));
    let seconds = start.elapsed().as_secs_f64();
    lens.wait()?;
    ensure!(found, "`cargo lens {HANG}` gave no diagnosis");
    Ok(seconds)
}

fn beside_console(project: &Path, rounds: usize) -> Result<()> {
    let theirs = build(project, "round_trips", "console")?;
    let ours = build(project, "round_trips", "")?;
    let mut samples = [Vec::new(), Vec::new()];
    for _ in 0..rounds {
        for (program, samples) in [&theirs, &ours].into_iter().zip(&mut samples) {
            samples.push(run(&mut Command::new(program))?);
        }
    }
    let [theirs, ours] = samples.map(|samples| {
        let wall = median(samples.iter().map(|it| it.0));
        (wall, median(samples.iter().map(|it| it.1)))
    });
    for (name, (wall, cpu)) in [("console-subscriber", theirs), ("the lens", ours)] {
        println!("50,000 round trips under {name}: {wall:.2} s, CPU {cpu:.2} s");
    }
    let ratio = ours.0 / theirs.0;
    let mark = if ratio <= 0.5 { "" } else { " MISSED" };
    println!("  target, at most 0.50 of console-subscriber: {ratio:.2}{mark}");
    Ok(())
}

/// Builds a program as `cargo lens run` does, and returns a copy that no other build replaces.
fn build(project: &Path, name: &str, features: &str) -> Result<PathBuf> {
    let mut cargo = tools::command(project);
    cargo.args(["build", "--quiet", "--bin", name, "--features", features]);
    tools::instrument(&mut cargo, project, &project.join("target"))?;
    let built = tools::build(&mut cargo)?;
    let program = built
        .executables
        .get(name)
        .with_context(|| built.errors.concat())?;
    let copy = project.join(format!("{name}-{features}{}", env::consts::EXE_SUFFIX));
    fs::copy(program, &copy)?;
    Ok(copy)
}

/// Its wall time, CPU time and peak memory, with a recording asked for.
fn run(program: &mut Command) -> Result<(f64, f64, f64)> {
    let folder = tempfile::tempdir()?;
    program.env(lens::FILE_VARIABLE, folder.path().join("recording"));
    let start = Instant::now();
    let ended = program.spawn()?.wait4()?;
    ensure!(ended.status.success(), "{program:?} failed");
    let cpu = (ended.rusage.utime + ended.rusage.stime).as_secs_f64();
    Ok((
        start.elapsed().as_secs_f64(),
        cpu,
        ended.rusage.maxrss as f64,
    ))
}
