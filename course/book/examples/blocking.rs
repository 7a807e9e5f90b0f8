//! A client with no async in it, for the book's opening chapter. It asks two slow servers in turn.

use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

fn main() -> io::Result<()> {
    let start = Instant::now();
    for server in [slow_server()?, slow_server()?] {
        fetch(server, start)?;
    }
    Ok(())
}

fn fetch(server: SocketAddr, start: Instant) -> io::Result<()> {
    let mut socket = TcpStream::connect(server)?;
    let mut buffer = [0; 4096];
    loop {
        let count = socket.read(&mut buffer)?; // the whole thread sleeps here
        let text = String::from_utf8_lossy(&buffer[..count]);
        println!(
            "{:.1} s: {count} bytes {text:?}",
            start.elapsed().as_secs_f32()
        );
        if count == 0 {
            return Ok(());
        }
    }
}

/// Greets its first caller in two slow halves, and hangs up.
fn slow_server() -> io::Result<SocketAddr> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let address = listener.local_addr()?;
    thread::spawn(move || {
        let (mut socket, _) = listener.accept()?;
        for half in ["Hello, ", "World!"] {
            thread::sleep(Duration::from_millis(200));
            socket.write_all(half.as_bytes())?;
        }
        io::Result::Ok(())
    });
    Ok(address)
}
