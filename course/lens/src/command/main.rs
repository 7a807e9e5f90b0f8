//! `cargo lens`: runs a tokio program so that every task can be seen.

mod args;
mod observe;
mod project;

use std::process::ExitCode;

use anyhow::{Context, Result};
use lens::tools::target::Workshop;

use args::{Args, What};
use observe::{Subject, observe};

fn main() -> ExitCode {
    let (error, code) = match args::parse().map(execute) {
        Ok(Ok(code)) => std::process::exit(code),
        Ok(Err(error)) => (format!("{error:#}"), 1),
        Err(error) => (format!("{error}; see `cargo lens --help`"), 2),
    };
    observe::say(&format!("error: {error}"));
    ExitCode::from(code)
}

/// Returns the exit code.
fn execute(args: Args) -> Result<i32> {
    match &args.what {
        What::Print(text) => println!("{text}"),
        What::Plan(file) => project::add_to_plan(file, &args.rest)?,
        What::Project(command, for_cargo) => return project::run(command, for_cargo, &args),
        What::Target(target) => {
            let workshop = Workshop::find()?;
            let built = workshop.build(std::slice::from_ref(target))?.pop();
            let built = built.context("nothing was built")??;
            eprint!("{}", built.warnings);
            let mut command = built.command();
            command.args(&args.rest);
            let subject = Subject {
                name: built.name.clone(),
                root: built.root.clone(),
                folder: workshop.target_dir,
                hint: "it needs `#[tokio::main]`, or a call of a runtime's `block_on`",
            };
            return observe(&subject, vec![command], &args);
        }
    }
    Ok(0)
}
