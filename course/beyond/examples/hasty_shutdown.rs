//! A broken draft. A server accepts until it is told to stop, which happens just after it has read
//! a request. Predict: what does that client get?

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use beyond::fetch;
use launcher::{Output, Server, traced};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::Builder;
use tokio::task::JoinSet;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;
use v6_streams::ClientSession;

const WHY: &str = "\
`serve` returned, which dropped its `JoinSet`, which cancelled the task that had the request.
Stop accepting, and then wait for the tasks: see course/beyond/src/server.rs.";

const HELLO: &[u8] = b"HTTP/1.1 200 OK\r\nContent-Length: 13\r\n\r\nHello, World!";

fn main() -> ExitCode {
    launcher::draft(WHY, |_: &Server, mut out: Output| {
        let runtime = Builder::new_current_thread().enable_all().build()?;
        let response = runtime.block_on(traced(async {
            let listener = TcpListener::bind("127.0.0.1:0").await?;
            let session = ClientSession::new("127.0.0.1", listener.local_addr()?.port());
            let server = tokio::spawn(serve(listener, CancellationToken::new()));
            let response = fetch(&session, "/").await;
            server.await?.and(response)
        }))?;
        if response.is_empty() {
            return Err(io::Error::other("the request was read, and never answered"));
        }
        out.write_all(response.as_bytes())
    })
}

async fn serve(listener: TcpListener, shutdown: CancellationToken) -> io::Result<()> {
    let mut clients = JoinSet::new();
    loop {
        tokio::select! {
            () = shutdown.cancelled() => return Ok(()),
            accepted = listener.accept() => {
                let (socket, _) = accepted?;
                clients.spawn(answer(socket, shutdown.clone()));
            }
        }
    }
}

async fn answer(mut socket: TcpStream, shutdown: CancellationToken) -> io::Result<()> {
    let mut lines = BufReader::new(&mut socket).lines();
    while lines.next_line().await?.is_some_and(|it| !it.is_empty()) {}
    // Ctrl-C comes now, while we ask the database what to say.
    shutdown.cancel();
    sleep(Duration::from_millis(100)).await;
    socket.write_all(HELLO).await
}
