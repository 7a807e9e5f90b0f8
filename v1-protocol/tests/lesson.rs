//! Callbacks run only while the runtime does.

// Listening on port 80 takes privileges, so that case is tested without a server.
#[path = "../src/request.rs"]
mod request;

use std::io;

use contract::{accept_one, draft_fails, guard, trace_of_split};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::sync::oneshot;
use v1_protocol::{Protocol, Transport, create_connection};

#[test]
fn without_a_second_run_nothing_arrives() {
    draft_fails("no_run_forever", "main returned; nothing arrived").prints("");
}

#[test]
fn the_trace_shows_two_runs() {
    assert_eq!(
        trace_of_split(env!("CARGO_BIN_EXE_v1-protocol")),
        "main:poll main:Pending main:wake<runtime main:poll main:connection_made main:Ready \
         main:poll main:Pending connection:sent connection:data_received connection:data_received \
         connection:eof_received connection:connection_lost main:wake<connection main:poll main:Ready"
    );
}

/// Says goodbye at EOF, and reports the callbacks that it got.
struct Polite {
    transport: Option<Transport>,
    calls: Vec<&'static str>,
    report: oneshot::Sender<Vec<&'static str>>,
}

impl Protocol for Polite {
    fn connection_made(&mut self, transport: &Transport) {
        self.calls.push("made");
        self.transport = Some(transport.clone());
    }

    fn data_received(&mut self, _data: &[u8]) -> io::Result<()> {
        self.calls.push("data");
        Ok(())
    }

    fn eof_received(&mut self) {
        self.calls.push("eof");
        self.transport.iter().for_each(|t| t.write(b"bye"));
    }

    fn connection_lost(mut self, _result: io::Result<()>) {
        self.calls.push("lost");
        let _ = self.report.send(self.calls);
    }
}

#[tokio::test]
async fn callbacks_come_in_order_and_may_write() {
    let (report, calls) = oneshot::channel();
    let protocol = Polite {
        transport: None,
        calls: Vec::new(),
        report,
    };
    let (_, mut peer) =
        accept_one(async |port| create_connection("127.0.0.1", port, protocol).await).await;
    peer.write_all(b"x").await.unwrap();
    peer.shutdown().await.unwrap();

    assert_eq!(guard(calls).await.unwrap(), ["made", "data", "eof", "lost"]);
    let mut heard = String::new();
    guard(peer.read_to_string(&mut heard)).await.unwrap();
    assert_eq!(heard, "bye");
}

#[test]
fn host_leaves_out_port_80() {
    for (host, header) in [("localhost", "localhost"), ("::1", "[::1]")] {
        let head = request::request_head("GET", host, 80, "/").unwrap();
        assert!(head.contains(&format!("\r\nHost: {header}\r\n")), "{head}");
    }
}
