//! The command lines of a step, a broken draft and a wget.

use std::time::Duration;

use lexopt::prelude::*;
use test_server::{Scenario, scenario_help};

use crate::console::program;
use crate::target::Target;

/// The three kinds of program that the launcher runs.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Step,
    Draft,
    Wget,
}

pub(crate) struct Args {
    pub targets: Vec<Target>,
    /// The path of the scenario that was asked for.
    pub scenario: Option<String>,
    pub timeout: Duration,
    pub trace: bool,
}

/// Why a program ends before it has fetched anything.
pub(crate) enum Stop {
    Print(String),
    BadArguments(String),
    Failed(std::io::Error),
}

impl From<lexopt::Error> for Stop {
    fn from(error: lexopt::Error) -> Self {
        Self::BadArguments(error.to_string())
    }
}

pub(crate) fn parse(kind: Kind) -> Result<Args, Stop> {
    let mut urls = Vec::new();
    let mut scenario = None;
    let mut timeout = Duration::from_secs(30);
    let mut trace = false;
    let mut parser = lexopt::Parser::from_env();
    while let Some(arg) = parser.next()? {
        match arg {
            Value(url) if kind != Kind::Draft => urls.push(url.string()?),
            Long("scenario") if kind == Kind::Step => {
                scenario = Some(scenario_path(&parser.value()?.string()?)?);
            }
            Long("timeout") => timeout = seconds(&parser.value()?.string()?)?,
            Long("trace") if kind != Kind::Wget => trace = true,
            Long("help") | Short('h') => return Err(Stop::Print(help(kind))),
            Long("version") | Short('V') => {
                let version = env!("CARGO_PKG_VERSION");
                return Err(Stop::Print(format!("{} {version}", program())));
            }
            _ => return Err(arg.unexpected().into()),
        }
    }
    if kind == Kind::Step && urls.len() + usize::from(scenario.is_some()) > 1 {
        return Err(Stop::BadArguments("give one URL or one --scenario".into()));
    }
    let targets = urls.iter().map(|url| Target::parse(url, timeout));
    let targets = targets
        .collect::<Result<_, _>>()
        .map_err(Stop::BadArguments)?;
    Ok(Args {
        targets,
        scenario,
        timeout,
        trace,
    })
}

fn scenario_path(name: &str) -> Result<String, Stop> {
    let path = format!("/{}", name.trim_start_matches('/'));
    match Scenario::find(&path) {
        Some(_) if !path.contains('?') => Ok(path),
        _ if path.starts_with("/bytes") => Err(Stop::BadArguments(
            "bytes/N needs a number, as in bytes/1000".into(),
        )),
        _ => Err(Stop::BadArguments(format!("there is no scenario {name:?}"))),
    }
}

fn seconds(text: &str) -> Result<Duration, Stop> {
    let time = text
        .parse()
        .ok()
        .and_then(|s| Duration::try_from_secs_f64(s).ok());
    time.filter(|time| !time.is_zero()).ok_or_else(|| {
        Stop::BadArguments(format!(
            "--timeout needs seconds above 0, such as 2.5, not {text:?}"
        ))
    })
}

fn help(kind: Kind) -> String {
    let name = program();
    match kind {
        Kind::Step => format!(
            "\
Usage: {name} [URL] [--scenario NAME] [--timeout SECONDS] [--trace]

Sends one GET and prints every byte of the answer. Without a URL, it asks a
test server that it starts itself.

Options:
  --scenario NAME    ask the test server for one of the scenarios below
  --timeout SECONDS  limit the time to connect and get the first byte, and
                     each later wait for bytes [default: 30]
  --trace            show polls, wakes and callbacks on stderr
  --help, --version

{}

Exit code: 0 if a whole HTTP response arrived, 1 if not, 2 for bad arguments.",
            scenario_help()
        ),
        Kind::Draft => format!(
            "\
Usage: {name} [--timeout SECONDS] [--trace]

A draft that is broken on purpose. It exits 1 and says what went wrong, until
you mend it. --trace shows polls, wakes and callbacks on stderr."
        ),
        Kind::Wget => format!(
            "\
Usage: {name} [URL]... [--timeout SECONDS]

Fetches the URLs at once, on one thread, and prints each line of each head
behind its host. Without URLs, it asks three slow test servers that it starts
itself. --timeout limits each fetch [default: 30]."
        ),
    }
}
