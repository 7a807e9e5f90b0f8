//! A real listener on loopback, where the check plays the server and sees every byte.

use std::pin::Pin;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpSocket, TcpStream};

use crate::Mistake::WrongResult;
use crate::{Text, expect_ok, fail, if_stuck, note};

/// Boxed, so that it is compiled here and not again for every answer.
type Boxed<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

/// A server for a check to play, inside [`on_sockets`](crate::on_sockets).
pub struct Host(TcpListener);

/// One connection to a [`Host`].
pub struct Call {
    socket: TcpStream,
    received: Vec<u8>,
    head_length: usize,
}

impl Host {
    /// Where it listens.
    pub const ADDRESS: &str = "127.0.0.1";
    /// What [`Call::answer`] sends.
    pub const RESPONSE: &str = "HTTP/1.1 200 OK\r\nContent-Length: 13\r\n\r\nHello, World!";

    /// Listens on a free port.
    pub fn start() -> Self {
        let listener = TcpSocket::new_v4().and_then(|socket| {
            socket.bind(([127, 0, 0, 1], 0).into())?;
            socket.listen(128)
        });
        Self(expect_ok("the checker's listener", listener))
    }

    /// That port.
    pub fn port(&self) -> u16 {
        expect_ok("the checker's listener", self.0.local_addr()).port()
    }

    /// The next connection, once the head of its request is there.
    pub fn accept(&self) -> Boxed<'_, Call> {
        Box::pin(async {
            let mut call = Call {
                socket: expect_ok("accept", self.0.accept().await).0,
                received: Vec::new(),
                head_length: 0,
            };
            loop {
                if let Some(at) = call.received.windows(4).position(|end| end == b"\r\n\r\n") {
                    call.head_length = at + 4;
                    note(&format!("the server gets {:?}", Text::of(call.head())));
                    return call;
                }
                call.read("the empty line that ends a head").await;
            }
        })
    }
}

impl Call {
    /// The request's head, with its empty line.
    pub fn head(&self) -> String {
        String::from_utf8_lossy(&self.received[..self.head_length]).into_owned()
    }

    /// Waits for a body of this length.
    pub fn expect_body(&mut self, length: usize) -> Boxed<'_, ()> {
        Box::pin(async move {
            while self.received.len() < self.head_length + length {
                self.read(&format!("a body of {length} bytes")).await;
            }
        })
    }

    /// Sends the response and EOF. Returns all that followed the head, once the client has closed.
    pub fn answer(mut self) -> Boxed<'static, Vec<u8>> {
        Box::pin(async move {
            note("the server answers");
            if_stuck(
                WrongResult,
                "The server has answered, and the connection does not end.",
            );
            // A client that has left makes these fail, and the check finds that it got no response.
            let _ = self.socket.write_all(Host::RESPONSE.as_bytes()).await;
            let _ = self.socket.shutdown().await;
            let _ = self.socket.read_to_end(&mut self.received).await;
            self.received.split_off(self.head_length)
        })
    }

    /// Resets the connection.
    pub fn reset(self) {
        note("the server resets a connection");
        expect_ok("the checker's reset", self.socket.set_zero_linger());
    }

    async fn read(&mut self, wanted: &str) {
        let so_far = Text::of(&self.received);
        let detail = format!("The server waits for {wanted}, and has got only {so_far:?}.");
        if_stuck(WrongResult, &detail);
        self.received.reserve(64 * 1024);
        if !matches!(self.socket.read_buf(&mut self.received).await, Ok(1..)) {
            fail(WrongResult, &format!("The client has closed. {detail}"));
        }
    }
}
