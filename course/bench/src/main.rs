//! Measures the steps beside their peers. The method is in `docs/costs.md`.

mod chart;
mod classroom;
mod clients;
mod cold_build;
mod contender;
mod measure;
mod report;
mod watched;
mod work;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::time::Instant;
use std::{env, fs, io};

use anyhow::{Context, Result, bail, ensure};
use lexopt::prelude::*;

use contender::Contender;
use work::{Job, WORKS, Work};

const WORKSPACE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

const USAGE: &str = "\
Usage: cargo run --release -p bench -- [WORK]... [--rounds N] [--chart FILE.svg]

Reports the medians of N rounds [default: 7] of each WORK [default: all]:
";

/// What a learner waits for besides the steps: a name, a title, and how to measure it.
type Wait = (&'static str, &'static str, fn(usize) -> Result<()>);
const WAITS: [Wait; 5] = [
    ("build", "a cold build of v4-reader", cold_build::measure),
    (
        "check",
        "a cold `cargo class`, and from save to verdict",
        classroom::check,
    ),
    (
        "grade",
        "`cargo class grade` of 30 students, once",
        classroom::grade,
    ),
    (
        "lens",
        "`cargo lens`, beside console-subscriber",
        watched::measure,
    ),
    ("book", "a warm rebuild of the book", rebuild_book),
];

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("bench: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<()> {
    let (mut works, mut waits, mut rounds, mut chart) = (Vec::new(), Vec::new(), 7, None);
    let mut parser = lexopt::Parser::from_env();
    while let Some(arg) = parser.next()? {
        match arg {
            Value(name) => match WAITS.into_iter().find(|wait| name == wait.0) {
                Some(wait) => waits.push(wait),
                None => works.push(Work::find(&name.string()?)?),
            },
            Long("rounds") => rounds = parser.value()?.parse::<NonZeroUsize>()?.get(),
            Long("chart") => chart = Some(PathBuf::from(parser.value()?)),
            Long("help") | Short('h') => {
                println!("{USAGE}");
                WORKS
                    .iter()
                    .for_each(|work| println!("  {:<13}{}", work.name, work.title));
                for (name, title, _) in WAITS {
                    println!("  {name:<13}{title}");
                }
                return Ok(());
            }
            // The benchmark starts itself in these two roles.
            Long("serve") => return serve(Work::find(&parser.value()?.string()?)?),
            Long("client") => {
                let (client, work) = (parser.value()?.string()?, parser.value()?.string()?);
                let (cpu, bytes) =
                    clients::run(&client, Work::find(&work)?, parser.value()?.parse()?)?;
                println!("{} {bytes}", cpu.as_secs_f64());
                return Ok(());
            }
            _ => bail!("{} (see --help)", arg.unexpected()),
        }
    }
    if works.is_empty() && waits.is_empty() {
        (works, waits) = (WORKS.iter().collect(), WAITS.to_vec());
    }
    if !works.is_empty() {
        compare(&works, rounds, chart)?;
    }
    waits.iter().try_for_each(|(.., measure)| measure(rounds))
}

fn rebuild_book(rounds: usize) -> Result<()> {
    let build = || timed(cargo().args(["book", "build"])).map(|(seconds, _)| seconds);
    eprintln!("book");
    build()?;
    let times = (0..rounds).map(|_| build()).collect::<Result<Vec<_>>>()?;
    report::seconds("a warm `cargo book build`", measure::median(times), 5.0);
    Ok(())
}

fn compare(works: &[&Work], rounds: usize, chart: Option<PathBuf>) -> Result<()> {
    if cfg!(debug_assertions) {
        eprintln!("This is a debug build, so its figures mean little. Add --release.");
    }
    let missing = contender::missing();
    for (peer, remedy) in &missing {
        println!("skipping {peer}: {remedy}");
    }
    if works
        .iter()
        .any(|work| matches!(work.job, Job::Binary | Job::Piped))
    {
        eprintln!("building the six binaries");
        contender::build_binaries()?;
    }
    let mut results = Vec::new();
    for &work in works {
        let mut contenders = Contender::all(work);
        contenders.retain(|who| missing.iter().all(|(peer, _)| *peer != who.family));
        let figures = measure::measure(work, &contenders, rounds).context(work.name)?;
        report::print(work, &figures);
        results.push((work, figures));
    }
    if let Some(path) = chart {
        fs::write(&path, chart::svg(&results)).with_context(|| path.display().to_string())?;
    }
    Ok(())
}

fn serve(work: &Work) -> Result<()> {
    let server = test_server::Server::with(work.server())?;
    println!("{}", server.port());
    io::read_to_string(io::stdin())?;
    Ok(())
}

fn cargo() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(WORKSPACE);
    cargo
}

/// Runs a command that must succeed, and returns its wall time in seconds and its stdout.
fn timed(command: &mut Command) -> Result<(f64, String)> {
    let start = Instant::now();
    let output = command.output()?;
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{command:?} failed: {errors}");
    let seconds = start.elapsed().as_secs_f64();
    Ok((seconds, String::from_utf8(output.stdout)?))
}
