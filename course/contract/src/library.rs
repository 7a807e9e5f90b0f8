//! Cases for the steps that can send a body, and helpers for every step's own tests.

use std::io;
use std::pin::pin;

use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::net::{TcpListener, TcpStream};

use test_server::{Act, Server, pattern};

use crate::process::HANG_GUARD;

/// More than the kernel's buffers take, so that the sender is still writing when the server acts.
const LARGE: usize = 32 * 1024 * 1024;

/// Makes a test of every case with a body, given a step's [`Post`]s for POST and for PUT.
#[macro_export]
macro_rules! body_contract {
    ($post:path, $put:path) => {
        #[tokio::test]
        async fn post_and_put_deliver_their_bodies() {
            $crate::bodies_arrive_whole("POST", $post).await;
            $crate::bodies_arrive_whole("PUT", $put).await;
        }

        #[tokio::test]
        #[cfg_attr(windows, ignore = "Windows discards unread bytes on a reset")]
        async fn an_early_413_can_be_read() {
            $crate::an_early_413_can_be_read($post).await;
        }

        #[tokio::test]
        async fn a_reset_during_the_body_is_an_error() {
            $crate::a_reset_during_the_body_is_an_error($post).await;
        }
    };
}

/// Awaits `future`, and panics if it hangs.
pub async fn guard<F: Future>(future: F) -> F::Output {
    // A timeout polls once more as it expires, which would hide a lost wake. So expiry goes first.
    tokio::select! {
        biased;
        () = tokio::time::sleep(HANG_GUARD) => panic!("the test hangs"),
        output = future => output,
    }
}

/// Calls `connect` with a loopback port. Returns its result and the other end of its connection.
pub async fn accept_one<T>(connect: impl AsyncFnOnce(u16) -> io::Result<T>) -> (T, TcpStream) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let ours = guard(connect(listener.local_addr().unwrap().port()))
        .await
        .unwrap();
    (ours, guard(listener.accept()).await.unwrap().0)
}

/// A step's `post` or `put` to 127.0.0.1, given port, path and body.
pub trait Post<R>: AsyncFn(u16, &str, &[u8]) -> io::Result<R> {}
impl<R, F: AsyncFn(u16, &str, &[u8]) -> io::Result<R>> Post<R> for F {}

/// All that `reader` gives, and how it ended.
async fn read_all(reader: impl AsyncRead) -> (Vec<u8>, io::Result<usize>) {
    let mut bytes = Vec::new();
    let end = guard(pin!(reader).read_to_end(&mut bytes)).await;
    (bytes, end)
}

/// Asserts that `send` uses `method`, and that bodies of every size arrive, read or not.
pub async fn bodies_arrive_whole<R: AsyncRead>(method: &str, send: impl Post<R>) {
    let server = Server::start().unwrap();
    for size in [0, 13, 3_000_000] {
        let body = Vec::from_iter(pattern().take(size));
        let (response, end) =
            read_all(guard(send(server.port(), "/echo", &body)).await.unwrap()).await;
        let head =
            format!("HTTP/1.1 200 OK\r\nContent-Length: {size}\r\nConnection: close\r\n\r\n");
        assert!(
            end.is_ok() && response == [head.as_bytes(), &body].concat(),
            "{size} bytes"
        );

        let request = server.requests().pop().unwrap();
        assert_eq!(request.method, method);
        assert_eq!(request.header("Content-Length").unwrap(), size.to_string());
    }

    let ((), peer) = accept_one(async |port| send(port, "/", b"unread").await.map(drop)).await;
    assert!(read_all(peer).await.0.ends_with(b"\r\n\r\nunread"));
}

/// Asserts that an answer survives the failed write that follows it.
pub async fn an_early_413_can_be_read<R: AsyncRead>(post: impl Post<R>) {
    let answer = "HTTP/1.1 413 Content Too Large\r\nContent-Length: 0\r\n\r\n";
    let server = Server::scripted([Act::send(answer), Act::HangUp]).unwrap();
    let reader = guard(post(server.port(), "/", &vec![0; LARGE]))
        .await
        .unwrap();
    assert_eq!(read_all(reader).await.0, answer.as_bytes());
}

/// Asserts that a reset during the body does not pass for an empty response.
pub async fn a_reset_during_the_body_is_an_error<R: AsyncRead>(post: impl Post<R>) {
    let server = Server::scripted([Act::Reset]).unwrap();
    if let Ok(reader) = guard(post(server.port(), "/", &vec![0; LARGE])).await {
        assert!(read_all(reader).await.1.is_err());
    }
}
