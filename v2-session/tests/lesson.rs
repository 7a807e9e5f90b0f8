//! The session sends the request, but cannot wait for the answer.

use std::io;

use contract::{draft_fails, guard, trace_of_split};
use test_server::{HELLO, Server};
use tokio::sync::mpsc;
use v2_session::ClientSession;

#[test]
fn the_first_connection_lost_stops_both_requests() {
    draft_fails(
        "early_stop",
        "main returned with 1 of 2 requests unanswered",
    )
    .prints(HELLO);
}

#[test]
fn main_still_runs_twice() {
    let trace = trace_of_split(env!("CARGO_BIN_EXE_v2-session"));
    assert_eq!(trace.matches("main:Ready").count(), 2, "{trace}");
    assert!(
        trace.contains("main:Ready main:poll main:Pending connection:sent"),
        "{trace}"
    );
}

#[tokio::test]
async fn get_returns_before_the_response() {
    let server = Server::gated().unwrap();
    let (response, out) = io::pipe().unwrap();
    let (stop, mut stopped) = mpsc::unbounded_channel();
    let session = ClientSession::new(&server.host(), server.port());
    // The response is small enough to sit in the `BufWriter` until it is flushed.
    guard(session.get("/delay", io::BufWriter::new(out), stop))
        .await
        .unwrap();
    assert!(stopped.is_empty());

    server.gate().open();
    guard(stopped.recv()).await.unwrap().unwrap();
    assert_eq!(io::read_to_string(response).unwrap(), HELLO);
}
