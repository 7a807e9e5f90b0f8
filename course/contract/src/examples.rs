//! The broken drafts and the wgets, run as a learner runs them.

use std::env;
use std::process::Command;

use test_server::{Act, HELLO, Server};

use crate::{Outcome, Running};

/// Builds an example of the package under test, and returns the command that runs it.
fn example(name: &str) -> impl Fn(&[&str]) -> Command {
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

/// Asserts that the wget overlaps its fetches, and that one's failure leaves the others alone.
pub fn wget_works(name: &str) {
    let wget = example(name);
    let run = |args: &[&str]| Running::start(&mut wget(args)).finish();
    let head = |server: &Server| {
        let addr = server.addr();
        format!("{addr} > HTTP/1.1 200 OK\n{addr} > Content-Length: 13\n")
    };

    let outcome = run(&[]);
    assert_eq!(
        (
            outcome.code,
            outcome.text().matches(" > HTTP/1.1 200 OK\n").count()
        ),
        (Some(0), 3)
    );
    assert!(
        outcome.stderr.contains("\n3 of 3 fetched in "),
        "{}",
        outcome.stderr
    );
    run(&["https://localhost/"]).fails(2, "https");
    run(&["--trace"]).fails(2, "--trace");

    // The first URL is answered only after the last is printed, so fetching in turn would hang.
    let slow = Server::gated().unwrap();
    let cut = Server::scripted([Act::send(&HELLO[..5])]).unwrap();
    let alien = Server::scripted([Act::send("SSH-2.0\r\n"), Act::Hold]).unwrap();
    let endless = Server::scripted([Act::send("x".repeat(2 << 20)), Act::Hold]).unwrap();
    let quick = Server::start().unwrap();
    let urls = [&slow, &cut, &alien, &endless].map(|server| server.url("/delay"));
    let mut running = Running::start(wget(&["--timeout", "1000"]).args(urls).arg(quick.url("/")));
    running.wait_until(|seen| seen == head(&quick).as_bytes());
    slow.gate().open();

    let outcome = running.finish();
    assert_eq!(outcome.prints(head(&quick) + &head(&slow)).code, Some(1));
    let said = |words: String| assert!(outcome.stderr.contains(&words), "{}", outcome.stderr);
    said(format!(
        "{}: the connection closed inside the head",
        cut.addr()
    ));
    said(format!("{}: the answer is not HTTP", alien.addr()));
    said("limit".into());
    said("2 of 5 fetched".into());

    let silent = run(&[&quick.url("/silent"), "--timeout", "0.1"]);
    assert!(
        silent.code == Some(1) && silent.stderr.contains("timed out"),
        "{}",
        silent.stderr
    );

    Running::with_closed_stdout(&mut wget(&[&quick.url("/")]))
        .finish()
        .succeeds();
}
