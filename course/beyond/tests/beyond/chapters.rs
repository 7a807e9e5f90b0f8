//! Each draft fails as its chapter says, and each fix prints what its chapter shows.

use std::env;
use std::process::Command;

use contract::{Outcome, Running};

fn run(name: &str) -> Outcome {
    // A test run with a filter builds no examples. `--workspace` finds those that one without has.
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "--workspace", "--example", name]);
    cargo.args((!cfg!(debug_assertions)).then_some("--release"));
    assert!(cargo.status().expect("cargo runs").success());
    let server = std::path::Path::new(env!("CARGO_BIN_EXE_hello-server"));
    let example = server.with_file_name("examples").join(name);
    Running::start(&mut Command::new(example)).finish()
}

fn fails(draft: &str, problem: &str) -> Outcome {
    let outcome = run(draft);
    assert_eq!(outcome.code, Some(1), "{}", outcome.stderr);
    assert!(outcome.stderr.contains(problem), "{}", outcome.stderr);
    outcome
}

fn succeeds(name: &str) -> String {
    let outcome = run(name);
    assert_eq!(outcome.code, Some(0), "{}", outcome.stderr);
    outcome.text()
}

#[test]
fn a_panic_is_lost_with_its_handle_and_found_in_a_join_set() {
    fails("lost_panic", "panicked").prints("0 of 2 pages are down\n");
    let report = "the check of /empty panicked\n1 of 2 pages are down\n";
    assert_eq!(succeeds("join_set"), report);
}

#[test]
fn two_full_channels_deadlock_and_an_actor_does_not() {
    fails("full_channels", "a full channel").prints("");
    let pages = "a page of 71 bytes\n".repeat(4);
    assert_eq!(succeeds("actor"), pages + "requests to the server: 1\n");
}

#[test]
fn a_branch_that_is_not_polled_keeps_its_lock() {
    fails("parked_lock", "a lock").prints("");
    assert!(succeeds("progress").ends_with("bytes so far\nall 71 bytes\n"));
}

#[test]
fn buffered_keeps_the_order() {
    let statuses =
        "/split: HTTP/1.1 200 OK\n/: HTTP/1.1 200 OK\n/missing: HTTP/1.1 404 Not Found\n";
    assert_eq!(succeeds("buffered"), statuses);
}

#[test]
fn a_server_that_just_returns_loses_a_request() {
    fails("hasty_shutdown", "the request was read, and never answered");
}

#[test]
fn a_paused_clock_does_not_wait_for_a_socket() {
    fails("paused_clock", "no answer in 10 seconds");
}

#[test]
fn a_span_names_the_request_in_each_line() {
    let log = succeeds("spans");
    for line in [r#"get{path="/delay"}: asking"#, r#"get{path="/"}: done"#] {
        assert!(log.contains(line), "{log}");
    }
}

#[test]
fn one_read_for_each_event_leaves_bytes_behind() {
    fails("missed_edge", "missed_edge: ").prints("HTTP/1.1");
    assert!(succeeds("no_tokio").ends_with("Hello, World!\n"));
}
