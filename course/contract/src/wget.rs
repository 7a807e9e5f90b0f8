//! What both wgets must do.

use std::process::Command;

use test_server::{Act, HELLO, Server};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpListener;
use tokio::runtime::Builder;

use crate::examples::example;
use crate::{Outcome, Running};

/// Makes the command that runs the wget with these arguments.
type Wget<'a> = &'a dyn Fn(&[&str]) -> Command;

/// Asserts all that a wget promises. It is one test, so that the example is built once.
pub fn wget_works(name: &str) {
    let wget = &example(name);
    no_arguments_fetch_from_three_servers(wget);
    bad_arguments_exit_2(wget);
    fetches_overlap_and_fail_alone(wget);
    silence_times_out(wget);
    only_a_final_head_counts(wget);
    a_broken_socket_is_a_failure(wget);
    a_closed_stdout_ends_the_run_at_once(wget);
    #[cfg(target_os = "linux")]
    a_failing_stdout_exits_1(wget);
}

fn run(wget: Wget, args: &[&str]) -> Outcome {
    Running::start(&mut wget(args)).finish()
}

/// What a wget prints for the heads in `response`.
fn heads(server: &Server, response: &str) -> String {
    let (heads, _body) = response.rsplit_once("\r\n\r\n").unwrap();
    let lines = heads.lines().filter(|line| !line.is_empty());
    let printed = lines.map(|line| format!("{} > {line}\n", server.addr()));
    printed.collect()
}

#[track_caller]
fn says(outcome: &Outcome, code: i32, words: &str) {
    let said = &outcome.stderr;
    assert_eq!(outcome.code, Some(code), "stderr: {said}");
    assert!(said.contains(words), "{words:?} is not in: {said}");
}

fn no_arguments_fetch_from_three_servers(wget: Wget) {
    let outcome = run(wget, &[]);
    says(&outcome, 0, "\n3 of 3 fetched in ");
    assert_eq!(outcome.text().matches(" > HTTP/1.1 200 OK\n").count(), 3);
}

fn bad_arguments_exit_2(wget: Wget) {
    run(wget, &["https://localhost/"]).fails(2, "https");
    run(wget, &["--trace"]).fails(2, "--trace");
}

fn fetches_overlap_and_fail_alone(wget: Wget) {
    // The first URL is answered only after the last is printed, so fetching in turn would hang.
    let slow = Server::gated().unwrap();
    let cut = Server::scripted([Act::send(&HELLO[..5])]).unwrap();
    let alien = Server::scripted([Act::send("SSH-2.0\r\n"), Act::Hold]).unwrap();
    let endless = Server::scripted([Act::send("x".repeat(2 << 20)), Act::Hold]).unwrap();
    let quick = Server::start().unwrap();
    let urls = [&slow, &cut, &alien, &endless].map(|server| server.url("/delay"));
    let mut running = Running::start(wget(&["--timeout", "1000"]).args(urls).arg(quick.url("/")));
    running.wait_until(|seen| seen == heads(&quick, HELLO).as_bytes());
    slow.gate().open();

    let outcome = running.finish();
    outcome.prints(heads(&quick, HELLO) + &heads(&slow, HELLO));
    for words in [
        &format!("{}: the connection closed inside the head", cut.addr()),
        &format!("{}: the answer is not HTTP", alien.addr()),
        "limit",
        "2 of 5 fetched",
    ] {
        says(&outcome, 1, words);
    }
}

fn silence_times_out(wget: Wget) {
    let server = Server::start().unwrap();
    let outcome = run(wget, &[&server.url("/silent"), "--timeout", "0.1"]);
    says(&outcome, 1, "timed out");
}

fn only_a_final_head_counts(wget: Wget) {
    let interim = "HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n";
    for (rest, code, words) in [
        (HELLO, 0, "1 of 1 fetched"),
        ("HTTP/1.0 404\r\n\r\n", 0, "1 of 1 fetched"),
        ("", 1, "closed inside the head"),
        ("Hello\r\n", 1, "not HTTP"),
        ("HTTP/1.1 OK\r\n", 1, "not HTTP"),
        ("HTTP/1.1 2000 OK\r\n", 1, "not HTTP"),
    ] {
        let response = format!("{interim}{rest}");
        let server = Server::scripted([Act::send(&response)]).unwrap();
        let outcome = run(wget, &[&server.url("/")]);
        says(outcome.prints(heads(&server, &response)), code, words);
    }
}

/// EOF and then a reset make the client's write fail with `BrokenPipe`, if they come before it. With
/// so many fetches some do, and the others must fail just as well.
fn a_broken_socket_is_a_failure(wget: Wget) {
    const FETCHES: usize = 50;
    let runtime = Builder::new_current_thread().enable_all().build().unwrap();
    let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
    let url = listener.local_addr().unwrap().to_string();
    let running = Running::start(&mut wget(&[url.as_str(); FETCHES]));
    runtime.block_on(crate::guard(async {
        for _ in 0..FETCHES {
            let (mut socket, _) = listener.accept().await.unwrap();
            socket.shutdown().await.unwrap();
            socket.set_zero_linger().unwrap();
        }
    }));
    let outcome = running.finish();
    says(outcome.prints(""), 1, &format!("\n0 of {FETCHES} fetched"));
}

fn a_closed_stdout_ends_the_run_at_once(wget: Wget) {
    let server = Server::start().unwrap();
    let mut command = wget(&[
        "--timeout",
        "1000",
        &server.url("/silent"),
        &server.url("/"),
    ]);
    Running::with_closed_stdout(&mut command)
        .finish()
        .succeeds();
}

#[cfg(target_os = "linux")]
fn a_failing_stdout_exits_1(wget: Wget) {
    let server = Server::start().unwrap();
    let full = std::fs::File::create("/dev/full").unwrap();
    let outcome = Running::with_stdout(&mut wget(&[&server.url("/")]), full).finish();
    outcome.fails(1, "cannot write to stdout");
}
