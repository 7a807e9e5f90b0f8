//! The command line.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use lens::tools::target::{Target, Workshop};
use lexopt::prelude::*;

const HELP: &str = "\
Runs a tokio program, explains it if it stops moving, and draws a timeline of its tasks.

cargo lens TARGET [OPTIONS] [-- ARGS]
    TARGET is a single .rs file, or the name of a step (v3), a draft (lost_wakeup) or a pair.
cargo lens run  [OPTIONS] [CARGO OPTIONS] [-- ARGS]
cargo lens test [OPTIONS] [CARGO OPTIONS] [NAME] [-- ARGS]
    For a Cargo project that depends on the lens, with `#[lens::watch]` on main or on a test.

    --timeout SECONDS  stop the program after this long, and exit 124
    --out FILE.html    where to write the timeline; under target/lens by default
    --json FILE        also write the diagnosis and the unfinished tasks as JSON

The lens never ends a program by itself: Ctrl-C does. Otherwise the exit code is the program's.";

/// The hidden option with which cargo calls us back. See `project`.
pub const PLAN: &str = "add-to-plan";

pub enum What {
    Print(&'static str),
    Target(Target),
    /// `run` or `test`, and the arguments that are cargo's.
    Project(&'static str, Vec<OsString>),
    Plan(PathBuf),
}

pub struct Args {
    pub what: What,
    pub timeout: Option<Duration>,
    pub out: Option<PathBuf>,
    pub json: Option<PathBuf>,
    /// What follows `--`.
    pub rest: Vec<OsString>,
    /// All of it, as it was typed.
    pub typed: String,
}

pub fn parse() -> Result<Args> {
    let mut words = env::args_os().skip(1).peekable();
    // cargo repeats the name of an installed subcommand.
    words.next_if(|word| word == "lens");
    let words = Vec::from_iter(words);
    let typed = Vec::from_iter(words.iter().map(|it| it.to_string_lossy())).join(" ");
    let mut words = words.into_iter();
    let mut parser = lexopt::Parser::from_args(words.by_ref().take_while(|word| word != "--"));

    let (mut what, mut timeout, mut out, mut json) = (None, None, None, None);
    while let Some(arg) = parser.next()? {
        match (arg, &mut what) {
            (Long("help") | Short('h'), _) => what = Some(What::Print(HELP)),
            (Long("version") | Short('V'), _) => {
                what = Some(What::Print(concat!(
                    "cargo-lens ",
                    env!("CARGO_PKG_VERSION")
                )));
            }
            (_, Some(What::Print(_))) => break,
            (Long(PLAN), None) => what = Some(What::Plan(parser.value()?.into())),
            (Long("timeout"), _) => timeout = Some(seconds(&parser.value()?.string()?)?),
            (Long("out"), _) => out = Some(PathBuf::from(parser.value()?)),
            (Long("json"), _) => json = Some(PathBuf::from(parser.value()?)),
            (Value(word), None) => {
                what = Some(match word.to_str() {
                    Some("help") => What::Print(HELP),
                    Some("run") => What::Project("run", Vec::new()),
                    Some("test") => What::Project("test", Vec::new()),
                    _ => What::Target(Workshop::find()?.target(word.as_ref())?),
                });
            }
            (arg, Some(What::Project(_, for_cargo))) => {
                for_cargo.push(match arg {
                    Long(name) => format!("--{name}").into(),
                    Short(letter) => format!("-{letter}").into(),
                    Value(word) => word,
                });
                for_cargo.extend(parser.optional_value());
            }
            (arg, Some(_)) => bail!(
                "{}; the program's own arguments go after `--`",
                arg.unexpected()
            ),
            (arg, None) => return Err(arg.unexpected().into()),
        }
    }
    // A slip of the hand must not overwrite a source file.
    let ends_in = |path: &PathBuf, ending| path.extension().is_some_and(|it| it == ending);
    ensure!(
        out.iter().all(|it| ends_in(it, "html")),
        "--out must end in .html"
    );
    let is_source = |path| ends_in(path, "rs") || ends_in(path, "toml");
    ensure!(
        !json.iter().any(is_source),
        "--json needs a file of its own to write"
    );
    Ok(Args {
        what: what.context("name a .rs file, a step, a draft or a pair, or say `run` or `test`")?,
        timeout,
        out,
        json,
        rest: words.collect(),
        typed: format!("cargo lens {typed}"),
    })
}

fn seconds(text: &str) -> Result<Duration> {
    let time = text
        .parse()
        .ok()
        .and_then(|it| Duration::try_from_secs_f64(it).ok());
    let time = time.filter(|time| !time.is_zero());
    time.with_context(|| format!("--timeout needs seconds above 0, such as 2.5, not {text:?}"))
}
