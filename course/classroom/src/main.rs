//! `cargo class`: the exercises, their checker, and grading. docs/classroom.md is the manual.

/// `println!`, except that a closed stdout is an error for the caller and not a panic.
macro_rules! say {
    ($($argument:tt)*) => {{
        use std::io::Write;
        writeln!(std::io::stdout(), $($argument)*)
    }};
}

mod args;
mod checking;
mod grading;
mod parallel;
mod work;

use std::io;
use std::process::ExitCode;

use anyhow::Result;
use classroom::{content, files};

use crate::args::{Args, Command};
use crate::checking::{mutate, verify};
use crate::content::catalog::Catalog;
use crate::content::frozen;
use crate::grading::{grade, handin, handout};
use crate::work::learner::Learner;
use crate::work::{commands, prepare, watch};

fn main() -> ExitCode {
    match Args::parse().and_then(dispatch) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            let kind = error.downcast_ref().map(io::Error::kind);
            if kind != Some(io::ErrorKind::BrokenPipe) {
                eprintln!("error: {error:#}");
            }
            ExitCode::from(2)
        }
    }
}

/// Returns whether all that the command checked has passed.
fn dispatch(args: Args) -> Result<bool> {
    let open = || Learner::open(&args);
    let catalog = || Catalog::load(&args.exercises);
    match &args.command {
        Command::Help => say!("{}", args::HELP)?,
        Command::Resume => watch::resume(&Learner::init(&args)?)?,
        Command::Init => Learner::init(&args)?.announce_next()?,
        Command::Prepare => prepare::prepare(&args)?,
        Command::List => open()?.list()?,
        Command::Check(name) => return open()?.check(name.as_deref(), args.all, args.json),
        Command::Watch => watch::watch(&Learner::init(&args)?)?,
        Command::Hint(name) => open()?.hint(name.as_deref())?,
        Command::Solution(name) => commands::solution(&args, name)?,
        Command::Reset(name) => open()?.reset(name)?,
        Command::Skip(name) => open()?.skip(name.as_deref())?,
        Command::Start(step) => Learner::init(&args)?.start(step, args.core)?,
        Command::Run(name) => return open()?.run(name.as_deref(), &args),
        Command::Pack(student) => handin::pack(&open()?, student)?,
        Command::Grade(paths) => grade::grade(&catalog()?, paths, &args)?,
        Command::Handout(dir) => handout::handout(&catalog()?, dir, &args)?,
        Command::Verify(names) => return verify::verify(&catalog()?.choose(names)?),
        Command::Mutate(names) => return mutate::mutate(&catalog()?.choose(names)?),
        Command::Freeze => {
            frozen::freeze(catalog()?.bases())?;
            say!("Copied the steps. Now run `cargo class verify`: the exercises must still hold.")?;
        }
    }
    Ok(true)
}
