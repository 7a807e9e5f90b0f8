//! Lists the asyncio-to-tokio pairs, or runs the Rust side of one.

mod catalog;
mod programs;

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use catalog::{Catalog, Pair};
use lexopt::prelude::*;

const USAGE: &str = "\
List the pairs:      cargo run -p rosetta
Run a Rust side:     cargo run -p rosetta -- NAME
Read both sides in:  course/rosetta/pairs/NAME/
";

fn main() -> ExitCode {
    command().unwrap_or_else(|error| {
        eprintln!("rosetta: {error}");
        ExitCode::from(2)
    })
}

fn command() -> Result<ExitCode, Box<dyn Error>> {
    let catalog = Catalog::load();
    let name = pair_name().map_err(with_usage)?;
    match name {
        Some(name) => run(catalog.find(&name).map_err(with_usage)?),
        None => match write!(io::stdout(), "{}{USAGE}", catalog.listing()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(ExitCode::SUCCESS),
        },
    }
}

/// The pair that the arguments ask for. `None` asks for the list, which is also the help.
fn pair_name() -> Result<Option<String>, lexopt::Error> {
    let mut parser = lexopt::Parser::from_env();
    let mut name = None;
    while let Some(argument) = parser.next()? {
        match argument {
            Short('h') | Long("help") => return Ok(None),
            Long("features") => return Err("`--features` is for cargo: put it before `--`".into()),
            Value(value) if name.is_none() => name = Some(value.string()?),
            _ => return Err(argument.unexpected()),
        }
    }
    Ok(name)
}

fn with_usage(error: impl std::fmt::Display) -> String {
    format!("{error}\n\n{}", USAGE.trim_end())
}

fn run(Pair { name, feature, .. }: &Pair) -> Result<ExitCode, Box<dyn Error>> {
    match (programs::run(name), feature) {
        (Some(code), _) => {
            eprintln!("\nBoth sides, and what they print: course/rosetta/pairs/{name}/");
            Ok(code)
        }
        (None, Some(feature)) => Err(format!(
            "`{name}` needs a library that is slow to build, so it is off by default. Run:\n\n    \
             cargo run -p rosetta --features {feature} -- {name}"
        )
        .into()),
        (None, None) => Err(format!("`{name}` is missing from src/programs.rs").into()),
    }
}
