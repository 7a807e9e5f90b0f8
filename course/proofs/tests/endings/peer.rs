//! The other end: blocking code on a thread of its own, so that it owes nothing to our runtime.

use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::LazyLock;
use std::thread;
use std::time::Duration;

use contract::guard;
use tokio::runtime::Handle;
use tokio::sync::oneshot;

/// More than the kernel's buffers take.
pub static LARGE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let round = Vec::from_iter(test_server::pattern().take(251));
    round.repeat(64 * 1024)
});

/// What a peer's script returns, in the end.
pub struct Peer<T> {
    pub port: u16,
    result: oneshot::Receiver<io::Result<T>>,
}

impl<T: Send + 'static> Peer<T> {
    pub fn start(script: impl FnOnce(TcpStream) -> io::Result<T> + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port();
        let (report, result) = oneshot::channel();
        thread::spawn(move || report.send(script(listener.accept().unwrap().0)));
        Self { port, result }
    }

    pub async fn result(self) -> T {
        guard(self.result).await.unwrap().unwrap()
    }
}

/// All up to a clean EOF.
pub fn hear(mut socket: TcpStream) -> io::Result<Vec<u8>> {
    let mut heard = Vec::new();
    socket.read_to_end(&mut heard)?;
    Ok(heard)
}

/// Reads `count` bytes or up to EOF, in small pieces, and sends what `answer` makes of each.
pub fn converse(
    socket: &mut TcpStream,
    count: usize,
    answer: fn(&[u8]) -> &[u8],
) -> io::Result<Vec<u8>> {
    let (mut heard, mut piece) = (Vec::new(), [0; 8192]);
    while heard.len() < count
        && let length @ 1.. = socket.read(&mut piece)?
    {
        heard.extend_from_slice(&piece[..length]);
        socket.write_all(answer(&piece[..length]))?;
    }
    Ok(heard)
}

pub fn acknowledge(mut socket: TcpStream) -> io::Result<Vec<u8>> {
    converse(&mut socket, usize::MAX, |_| b"ack\n")
}

pub fn head(socket: &mut TcpStream) -> io::Result<Vec<u8>> {
    let (mut head, mut byte) = (Vec::new(), [0]);
    while !head.ends_with(b"\r\n\r\n") {
        socket.read_exact(&mut byte)?;
        head.extend(byte);
    }
    Ok(head)
}

/// Sends until that fails, and returns how much it was.
pub fn flood(mut socket: TcpStream) -> io::Result<usize> {
    let piece = [b'x'; 64 * 1024];
    let pieces = (0..).take_while(|_| socket.write_all(&piece).is_ok());
    Ok(pieces.count() * piece.len())
}

/// Whether an EOF has arrived, and nothing before it.
pub fn has_eof(socket: &TcpStream) -> io::Result<bool> {
    socket.set_read_timeout(Some(Duration::from_millis(100)))?;
    Ok(matches!(socket.peek(&mut [0]), Ok(0)))
}

pub fn reset(socket: TcpStream) -> io::Result<()> {
    socket.set_nonblocking(true)?;
    tokio::net::TcpSocket::from_std_stream(socket).set_zero_linger()
}

pub async fn until_no_task_is_left() {
    while Handle::current().metrics().num_alive_tasks() > 0 {
        tokio::time::sleep(Duration::from_millis(1)).await;
    }
}
