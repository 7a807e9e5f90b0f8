//! tokio's streams need no connection task, and have rules of their own.

use contract::{draft_fails, trace_of_split, wget_works};
use test_server::Server;
use v6_streams::ClientSession;

#[test]
fn a_timeout_around_read_line_loses_half_a_line() {
    draft_fails(
        "cancelled_read",
        r#"the status line came out as "00 OK\r\n""#,
    );
}

#[test]
fn wget_fetches_at_once() {
    wget_works("wget_v6");
}

#[test]
fn the_trace_shows_no_connection_task() {
    let trace = trace_of_split(env!("CARGO_BIN_EXE_v6-streams"));
    assert!(!trace.contains("connection"), "{trace}");
    assert!(
        trace.contains("main:sent main:Pending main:wake<runtime main:poll main:read"),
        "{trace}"
    );
}

#[tokio::test]
async fn get_spawns_nothing() {
    let server = Server::start().unwrap();
    let _reader = ClientSession::new(&server.host(), server.port())
        .get("/silent")
        .await
        .unwrap();
    assert_eq!(
        tokio::runtime::Handle::current()
            .metrics()
            .num_alive_tasks(),
        0
    );
}
