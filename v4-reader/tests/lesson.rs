//! One read is not one message.

use contract::{draft_fails, trace_of_split};

#[test]
fn one_read_gives_the_head_without_the_body() {
    let outcome = draft_fails("single_read", "main returned; 0 of 13 body bytes arrived");
    outcome.prints("HTTP/1.1 200 OK\r\nContent-Length: 13\r\nConnection: close\r\n\r\n");
}

#[test]
fn the_trace_shows_a_wake_for_each_chunk() {
    let trace = trace_of_split(env!("CARGO_BIN_EXE_v4-reader"));
    let chunk = "connection:data_received connection:feed main:wake<connection main:poll main:take";
    assert_eq!(trace.matches(chunk).count(), 2, "{trace}");
}
