//! `cargo book`: builds docs/ into a book whose listings, diffs, outputs and timelines all come
//! from the code in the checkout.

mod align;
mod compare;
mod course;
mod diff;
mod exercises;
mod html;
mod links;
mod listing;
mod pairs;
mod parts;
mod record;
mod runs;
mod search;
mod serve;
mod site;
mod source;
mod stand_ins;
mod twin;

use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use lens::tools::steps::Program;
use lexopt::prelude::*;

use course::Course;
use site::Site;

const HELP: &str = "\
cargo book                       serve the book
    --open             and show it in your browser
    --port N           the port to listen on; 3000 by default, or any if that is taken
    --bind ADDR        the address to listen on; 127.0.0.1 by default, 0.0.0.0 for a whole room
cargo book build [--out DIR]     write it as a static site, to target/book by default
cargo book check                 fail if a listing, a run or a link is broken
cargo book timeline RUN [RUN]    record one run, or two side by side, into one HTML file
    RUN                a step (v1 to v6) or a broken draft (such as lost_wakeup)
    --scenario NAME    what the server does to a step; split by default
    --timeout SECONDS  when to stop a run that has not ended; 10 by default
    --out FILE         where to write, a .html page or a .svg picture; under target by default";

enum Command {
    Help,
    Serve(serve::Options),
    Build {
        out: Option<PathBuf>,
    },
    Check,
    Timeline {
        programs: Vec<Program>,
        patience: Duration,
        out: Option<PathBuf>,
    },
}

fn main() -> ExitCode {
    let (error, code) = match parse().map(execute) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => (format!("{error:#}"), 1),
        Err(error) => (format!("{error}; see `cargo book --help`"), 2),
    };
    eprintln!("error: {error}");
    ExitCode::from(code)
}

fn parse() -> Result<Command> {
    let mut command = Command::Serve(Default::default());
    let mut scenario = None;
    let mut parser = lexopt::Parser::from_env();
    while let Some(arg) = parser.next()? {
        match (arg, &mut command) {
            (Long("help") | Short('h'), _) => return Ok(Command::Help),
            (Value(name), Command::Serve(options)) if *options == Default::default() => {
                command = match &name.string()?[..] {
                    "serve" => continue,
                    "build" => Command::Build { out: None },
                    "check" => Command::Check,
                    "timeline" => Command::Timeline {
                        programs: Vec::new(),
                        patience: runs::PATIENCE,
                        out: None,
                    },
                    "help" => Command::Help,
                    other => bail!("there is no command `{other}`"),
                };
            }
            (Long("open"), Command::Serve(options)) => options.open = true,
            (Long("port"), Command::Serve(options)) => {
                options.port = Some(parser.value()?.parse()?)
            }
            (Long("bind"), Command::Serve(options)) => {
                let text = parser.value()?.string()?.replace("localhost", "127.0.0.1");
                let both = text.parse::<SocketAddr>().ok();
                let address = both.map(|it| it.ip()).or(text.parse::<IpAddr>().ok());
                let problem = format!("--bind takes an IP address, such as 0.0.0.0, not `{text}`");
                options.address = Some(address.context(problem)?);
                options.port = both.map(|it| it.port()).or(options.port);
            }
            (Long("out"), Command::Build { out } | Command::Timeline { out, .. }) => {
                let path = parser.value()?;
                ensure!(!path.is_empty(), "--out needs a path");
                *out = Some(path.into());
            }
            (Value(name), Command::Timeline { programs, .. }) => {
                programs.push(Program::parse(
                    name.string()?.trim_end_matches(['/', '\\']),
                )?);
            }
            (Long("scenario"), Command::Timeline { .. }) => {
                scenario = Some(parser.value()?.string()?)
            }
            (Long("timeout"), Command::Timeline { patience, .. }) => {
                let seconds = Duration::try_from_secs_f64(parser.value()?.parse()?).ok();
                *patience = seconds
                    .filter(|s| !s.is_zero())
                    .context("--timeout must be above 0")?;
            }
            (other, _) => return Err(other.unexpected().into()),
        }
    }

    if let Command::Timeline { programs, out, .. } = &mut command {
        ensure!(
            matches!(programs.len(), 1 | 2),
            "name one run or two, as in `cargo book timeline v4`"
        );
        let is_page = |path: &PathBuf| path.extension().is_some_and(|e| e == "html" || e == "svg");
        ensure!(out.iter().all(is_page), "--out must end in .html or .svg");
        let steps: Vec<_> = programs
            .iter_mut()
            .filter(|p| p.example.is_none())
            .collect();
        ensure!(
            scenario.is_none() || !steps.is_empty(),
            "a draft brings its own scenario"
        );
        for step in steps {
            step.args
                .extend(["--scenario", scenario.as_deref().unwrap_or("split")].map(str::to_owned));
        }
    }
    Ok(command)
}

fn execute(command: Command) -> Result<()> {
    match command {
        Command::Help => println!("{HELP}"),
        Command::Serve(options) => serve::serve(&Course::here()?, options)?,
        Command::Build { out } => {
            let course = Course::here()?;
            let dir = out.unwrap_or_else(|| course.root.join("target").join("book"));
            Site::check_destination(&dir)?;
            let site = Site::build(&course)?;
            site.write(&dir)
                .with_context(|| format!("cannot write to {}", dir.display()))?;
            println!("{}", dir.join("index.html").display());
        }
        Command::Check => {
            let problems = Site::build(&Course::here()?)?.problems;
            ensure!(
                problems.is_empty(),
                "the book has {}",
                html::count(problems.len(), "problem")
            );
            println!("Every listing, run and link in the book is sound.");
        }
        Command::Timeline {
            programs,
            patience,
            out,
        } => {
            record::record(&Course::here()?, &programs, patience, out)?;
        }
    }
    Ok(())
}
