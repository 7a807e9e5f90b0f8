//! The broken drafts, run as a learner runs them.

use std::env;
use std::process::Command;

use crate::{Outcome, Running};

/// Builds an example of the package under test, and returns the command that runs it.
pub(crate) fn example(name: &str) -> impl Fn(&[&str]) -> Command {
    // `cargo test` builds examples only when it is given no filter, so we cannot count on that.
    let cargo = move |verb| {
        let mut command = Command::new(env::var_os("CARGO").unwrap());
        command.args([verb, "--quiet", "--example", name]);
        command
    };
    assert!(cargo("build").status().unwrap().success());
    move |args| {
        let mut command = cargo("run");
        command.arg("--").args(args);
        command
    }
}

/// Asserts that the draft exits 1 and reports `problem`.
pub fn draft_fails(name: &str, problem: &str) -> Outcome {
    let draft = example(name);
    Running::start(&mut draft(&["a-url"]))
        .finish()
        .fails(2, "a-url");
    let outcome = Running::start(&mut draft(&[])).finish();
    let lines: Vec<_> = outcome.stderr.trim().lines().collect();
    assert_eq!((outcome.code, lines.len()), (Some(1), 3), "{lines:?}");
    assert_eq!(lines[0], format!("{name}: {problem}"));
    outcome
}
