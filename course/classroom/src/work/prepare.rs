//! `cargo class prepare`: does at home all that needs a network or takes long.

use anyhow::{Context, Result, ensure};
use lens::tools::steps::STEPS;

use crate::args::Args;
use crate::checking::toolchain;
use crate::parallel;
use crate::work::learner::Learner;

pub fn prepare(args: &Args) -> Result<()> {
    let online = "connect to the network (or set `http.proxy` for cargo) and run it again";
    cargo("Fetching every crate", &["fetch"], online)?;
    // One at a time, as `cargo run -p` builds them: together they would share other features.
    for package in STEPS.iter().map(|step| step.name).chain(["book"]) {
        let fix =
            format!("if you have edited it, `git stash push -- {package}` sets your edits aside");
        cargo(
            &format!("Building {package}"),
            &["build", "--quiet", "--package", package],
            &fix,
        )?;
    }

    let learner = Learner::init(args)?;
    let manifest = learner.folder.dir.join("Cargo.toml");
    let manifest = manifest.to_string_lossy();
    cargo(
        "Fetching for your editor",
        &["fetch", "--manifest-path", &manifest],
        online,
    )?;

    // This proves the compiler, the linker and loopback, and fills the caches for the first save.
    let checker = learner.checker()?;
    parallel::map(
        "Building the exercises",
        &learner.catalog.exercises,
        |exercise| {
            let Some(solution) = exercise.solution()? else {
                return Ok(());
            };
            let verdict = checker.check(exercise, &solution)?;
            ensure!(
                verdict.passed(),
                "not ready: the solution of `{}` fails here. A firewall must allow 127.0.0.1, and \
             `git status` should show no change under course/.\n{}",
                exercise.name,
                verdict.message()
            );
            Ok(())
        },
    )?;
    Ok(say!("ready")?)
}

fn cargo(doing: &str, arguments: &[&str], fix: &str) -> Result<()> {
    eprintln!("{doing}");
    let status = toolchain::cargo()
        .args(arguments)
        .status()
        .context("cannot run cargo")?;
    ensure!(
        status.success(),
        "not ready: `cargo {}` failed; {fix}",
        arguments.join(" ")
    );
    Ok(())
}
