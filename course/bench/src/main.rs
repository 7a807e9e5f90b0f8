//! Measures the steps beside their peers. The method is in `docs/costs.md`.

mod chart;
mod classroom;
mod clients;
mod cold_build;
mod contender;
mod grading;
mod measure;
mod own_runtime;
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
                                     [--students N] [--only EXERCISES]

Reports the medians of N rounds [default: 7] of each WORK [default: all]:
";

struct Options {
    rounds: usize,
    students: usize,
    only: Option<String>,
}

/// What a learner waits for besides the steps: a name, a title, and how to measure it.
type Wait = (&'static str, &'static str, fn(&Options) -> Result<()>);
const WAITS: [Wait; 6] = [
    ("build", "a cold build of v4-reader", |it| {
        cold_build::measure(it.rounds)
    }),
    (
        "check",
        "a cold `cargo class`, and from save to verdict",
        |it| classroom::check(it.rounds),
    ),
    (
        "grade",
        "`cargo class grade` of --students [default: 30] and --only [default: all], once",
        grading::grade,
    ),
    (
        "scale",
        "the same beside ten times the students [default: one exercise]",
        grading::scale,
    ),
    ("lens", "`cargo lens`, beside console-subscriber", |it| {
        watched::measure(it.rounds)
    }),
    ("book", "a warm rebuild of the book", |it| {
        rebuild_book(it.rounds)
    }),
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
    let (mut students, mut only) = (30, None);
    let mut parser = lexopt::Parser::from_env();
    while let Some(arg) = parser.next()? {
        match arg {
            Value(name) => match WAITS.into_iter().find(|wait| name == wait.0) {
                Some(wait) => waits.push(wait),
                None => works.push(Work::find(&name.string()?)?),
            },
            Long("rounds") => rounds = parser.value()?.parse::<NonZeroUsize>()?.get(),
            Long("students") => students = parser.value()?.parse::<NonZeroUsize>()?.get(),
            Long("only") => only = Some(parser.value()?.string()?),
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
    let options = Options {
        rounds,
        students,
        only,
    };
    waits.iter().try_for_each(|(.., measure)| measure(&options))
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
