//! A fetch with no tokio in it. One task reads the socket, another keeps the time, and main awaits
//! the course's waiter, which has never known what runs it.

use std::io::{self, ErrorKind, Write};
use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Duration;

use mio_runtime::{Runtime, block_on};

#[path = "../../../../v4-reader/src/shared.rs"]
mod shared;
// To run your own, make this "../../../../work/exercises/waiter.rs".
#[path = "../../../../v4-reader/src/waiter.rs"]
mod waiter;

fn main() -> io::Result<()> {
    let server = test_server::Server::start()?;
    block_on(async |runtime| fetch(runtime, server.addr()).await)?
}

async fn fetch(runtime: Runtime, server: SocketAddr) -> io::Result<()> {
    let (waiter, signal) = waiter::Waiter::new();
    let signal = Rc::new(signal);

    let (its_runtime, done) = (runtime.clone(), signal.clone());
    runtime.spawn(async move { done.wake(print_response(its_runtime, server).await) });
    let its_runtime = runtime.clone();
    runtime.spawn(async move {
        its_runtime.sleep(Duration::from_secs(30)).await;
        signal.wake(Err(ErrorKind::TimedOut.into()));
    });
    waiter.await
}

async fn print_response(runtime: Runtime, server: SocketAddr) -> io::Result<()> {
    let socket = runtime.connect(server).await?;
    socket.write_all(b"GET /split HTTP/1.1\r\n\r\n").await?;
    let mut buffer = [0; 8];
    loop {
        match socket.read(&mut buffer).await? {
            0 => return writeln!(io::stdout()),
            bytes => io::stdout().write_all(&buffer[..bytes])?,
        }
    }
}
