//! `get` waits for its own connection, and only for that.

use std::io::{self, Write};

use contract::{draft_fails, guard, trace_of_split};
use test_server::{Act, HELLO, Server};
use tokio::io::AsyncReadExt;
use tokio::net::TcpListener;
use v3_waiter::ClientSession;

#[test]
fn without_the_waker_the_response_arrives_and_main_hangs() {
    let problem = "the main task returned Pending and kept no waker, so nothing will poll it again";
    draft_fails("lost_wakeup", problem).prints(HELLO);
}

#[test]
fn the_trace_shows_one_run_and_one_wake_from_the_connection() {
    assert_eq!(
        trace_of_split(env!("CARGO_BIN_EXE_v3-waiter")),
        "main:poll main:Pending main:wake<runtime main:poll main:connection_made main:Pending \
         connection:sent connection:data_received connection:data_received \
         connection:eof_received connection:connection_lost main:wake<connection main:poll main:Ready"
    );
}

#[tokio::test]
async fn a_quick_get_does_not_stop_a_slow_one() {
    let server = Server::gated().unwrap();
    let session = ClientSession::new(&server.host(), server.port());
    let (response, out) = io::pipe().unwrap();
    let quick = async {
        session.get("/", io::sink()).await?;
        server.gate().open();
        Ok(())
    };
    guard(async { tokio::try_join!(session.get("/delay", out), quick) })
        .await
        .unwrap();
    assert_eq!(io::read_to_string(response).unwrap(), HELLO);
}

#[tokio::test]
async fn reset_wakes_the_waiter() {
    let server = Server::scripted([Act::Reset]).unwrap();
    let session = ClientSession::new(&server.host(), server.port());
    guard(session.get("/", io::sink())).await.unwrap_err();
}

#[tokio::test]
async fn a_panic_in_a_callback_wakes_the_waiter() {
    struct Panics;
    impl Write for Panics {
        fn write(&mut self, _: &[u8]) -> io::Result<usize> {
            panic!("on purpose")
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let server = Server::start().unwrap();
    let session = ClientSession::new(&server.host(), server.port());
    guard(session.get("/", Panics)).await.unwrap_err();
}

#[tokio::test]
async fn dropping_get_closes_the_connection() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let session = ClientSession::new("127.0.0.1", listener.local_addr().unwrap().port());
    let get = tokio::spawn(async move { session.get("/", io::sink()).await });
    let (mut peer, _) = guard(listener.accept()).await.unwrap();
    guard(peer.read_u8()).await.unwrap();

    get.abort();
    guard(peer.read_to_end(&mut Vec::new())).await.unwrap();
}
