//! Measures the steps beside their peers. The method is in `docs/costs.md`.

mod chart;
mod clients;
mod cold_build;
mod contender;
mod measure;
mod report;
mod work;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::{env, fs, io};

use anyhow::{Context, Result, bail};
use lexopt::prelude::*;

use contender::Contender;
use work::{Job, WORKS, Work};

const WORKSPACE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

const USAGE: &str = "\
Usage: cargo run --release -p bench -- [WORK]... [--rounds N] [--chart FILE.svg]

Reports the medians of N rounds [default: 7] of each WORK [default: all]:
";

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
    let (mut works, mut build, mut rounds, mut chart) = (Vec::new(), false, 7, None);
    let mut parser = lexopt::Parser::from_env();
    while let Some(arg) = parser.next()? {
        match arg {
            Value(name) if name == "build" => build = true,
            Value(name) => works.push(Work::find(&name.string()?)?),
            Long("rounds") => rounds = parser.value()?.parse::<NonZeroUsize>()?.get(),
            Long("chart") => chart = Some(PathBuf::from(parser.value()?)),
            Long("help") | Short('h') => {
                println!("{USAGE}");
                WORKS
                    .iter()
                    .for_each(|work| println!("  {:<13}{}", work.name, work.title));
                println!("  {:<13}a cold build of v4-reader", "build");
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
    if works.is_empty() && !build {
        (works, build) = (WORKS.iter().collect(), true);
    }
    compare(&works, rounds, chart)?;
    if build {
        cold_build::measure(rounds)?;
    }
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
