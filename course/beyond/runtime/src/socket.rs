//! An async socket is a non-blocking one, and a rule: try, and if that would block, leave a waker
//! with the reactor and try again when it is called.

use std::io::{self, ErrorKind, Read, Write};
use std::{future::poll_fn, net::SocketAddr, rc::Rc, task::Poll};

use mio::{Token, net::TcpStream};

use crate::{executor::Runtime, reactor::Reactor};

/// A TCP connection.
#[derive(Debug)]
pub struct Socket {
    stream: TcpStream,
    token: Token,
    reactor: Rc<Reactor>,
}

impl Runtime {
    /// Connects to `address`.
    pub async fn connect(&self, address: SocketAddr) -> io::Result<Socket> {
        let mut stream = TcpStream::connect(address)?;
        let socket = Socket {
            token: self.reactor.register(&mut stream)?,
            stream,
            reactor: self.reactor.clone(),
        };
        // That only began the handshake. There is an event when it is over, either way.
        loop {
            socket.next_event().await;
            socket.stream.take_error()?.map_or(Ok(()), Err)?;
            match socket.stream.peer_addr() {
                Err(error) if error.kind() == ErrorKind::NotConnected => {}
                connected => return connected.map(|_| socket),
            }
        }
    }
}

impl Socket {
    /// Waits for the kernel's next news of this socket.
    pub async fn next_event(&self) {
        let mut before = None;
        poll_fn(|cx| {
            let mut sockets = self.reactor.sockets.borrow_mut();
            let (count, wakers) = sockets.entry(self.token).or_default();
            if *before.get_or_insert(*count) < *count {
                return Poll::Ready(());
            }
            wakers.retain(|waker| !waker.will_wake(cx.waker()));
            wakers.push(cx.waker().clone());
            Poll::Pending
        })
        .await;
    }

    /// The kernel reports a change only once. So try first, and wait only after `WouldBlock`.
    async fn retry<T>(&self, mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
        loop {
            match attempt() {
                Err(error) if error.kind() == ErrorKind::WouldBlock => self.next_event().await,
                result => return result,
            }
        }
    }

    /// Waits for some bytes, and says how many there are. 0 is EOF.
    pub async fn read(&self, buffer: &mut [u8]) -> io::Result<usize> {
        self.retry(|| (&self.stream).read(buffer)).await
    }

    /// Waits until the kernel has taken all of `bytes`.
    pub async fn write_all(&self, mut bytes: &[u8]) -> io::Result<()> {
        while !bytes.is_empty() {
            bytes = &bytes[self.retry(|| (&self.stream).write(bytes)).await?..];
        }
        Ok(())
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.reactor.sockets.borrow_mut().remove(&self.token);
    }
}
