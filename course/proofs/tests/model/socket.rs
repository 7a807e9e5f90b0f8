//! Stands in for tokio's `TcpStream`. The test plays the kernel and the peer through a `Peer`.

use std::cell::Cell;
use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard};
use std::task::{Context, Poll, Waker};

use proofs::Rng;
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt, ReadBuf};

/// How the peer's bytes end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Eof,
    Reset,
}

/// All that there is to know about one connection.
#[derive(Default)]
pub struct Wire {
    /// What the client has yet to read. One read never spans two segments.
    pub segments: VecDeque<Vec<u8>>,
    /// What follows the segments, once the peer has decided.
    pub end: Option<End>,
    /// How many more bytes the kernel will take.
    pub room: usize,
    /// Whether a write that finds no room fails instead of waiting.
    pub broken: bool,

    // What the client has done and seen.
    pub received: usize,
    pub end_seen: Option<End>,
    pub sent: Vec<u8>,
    pub write_failed: bool,
    pub shut_down: bool,
    pub closed: bool,
    pub closed_with_reset: bool,

    waker: Option<Waker>,
}

impl Wire {
    /// The kernel takes what it has room for.
    fn take(&mut self, data: &[u8]) -> io::Result<usize> {
        assert!(!self.write_failed, "a write after one has failed");
        assert!(!self.shut_down, "a write after EOF");
        if self.end_seen == Some(End::Reset) {
            return Err(ErrorKind::BrokenPipe.into());
        }
        if self.room == 0 && self.broken {
            self.write_failed = true;
            return Err(ErrorKind::ConnectionReset.into());
        }
        if self.room == 0 {
            return Err(ErrorKind::WouldBlock.into());
        }
        let count = data.len().min(self.room);
        self.room -= count;
        self.sent.extend_from_slice(&data[..count]);
        Ok(count)
    }
}

#[derive(Clone, Default)]
pub struct Peer(Arc<Mutex<Wire>>);

thread_local! {
    static LISTENING: Cell<Option<TcpStream>> = const { Cell::new(None) };
}

impl Peer {
    /// The other end of this thread's next connection.
    pub fn listen(rng: Rng) -> Self {
        let peer = Self::default();
        LISTENING.set(Some(TcpStream {
            peer: peer.clone(),
            rng,
        }));
        peer
    }

    pub fn wire(&self) -> MutexGuard<'_, Wire> {
        self.0.lock().expect("the socket has panicked")
    }

    /// Changes the wire, and tells the client that the socket may be ready.
    pub fn act(&self, change: impl FnOnce(&mut Wire)) {
        let mut wire = self.wire();
        change(&mut wire);
        if let Some(waker) = wire.waker.take() {
            waker.wake();
        }
    }
}

pub struct TcpStream {
    peer: Peer,
    rng: Rng,
}

impl TcpStream {
    pub async fn connect(_: (&str, u16)) -> io::Result<Self> {
        LISTENING.take().ok_or(ErrorKind::ConnectionRefused.into())
    }

    pub fn set_nodelay(&self, _: bool) -> io::Result<()> {
        Ok(())
    }

    pub fn set_zero_linger(&self) -> io::Result<()> {
        self.peer.wire().closed_with_reset = true;
        Ok(())
    }

    pub async fn shutdown(&mut self) -> io::Result<()> {
        self.split().1.shutdown().await
    }

    pub fn take_error(&self) -> io::Result<Option<io::Error>> {
        Ok(None)
    }

    pub fn try_write(&self, data: &[u8]) -> io::Result<usize> {
        self.peer.wire().take(data)
    }

    pub fn split(&mut self) -> (Half<'_>, Half<'_>) {
        let (peer, rng) = (&self.peer, &mut self.rng);
        (Half(peer, rng.fork()), Half(peer, rng.fork()))
    }
}

impl Drop for TcpStream {
    fn drop(&mut self) {
        if let Ok(mut wire) = self.peer.0.lock() {
            wire.closed = true;
        }
    }
}

pub struct Half<'a>(&'a Peer, Rng);

impl Half<'_> {
    /// Now and then the connection task has to yield, so the test can act between any two calls.
    fn stalls(&mut self, cx: &Context) -> bool {
        let stalls = self.1.u8(..4) == 0;
        if stalls {
            cx.waker().wake_by_ref();
        }
        stalls
    }
}

impl AsyncRead for Half<'_> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        out: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        if self.stalls(cx) {
            return Poll::Pending;
        }
        let mut wire = self.0.wire();
        assert_eq!(wire.end_seen, None, "a read after the end");
        if let Some(segment) = wire.segments.pop_front() {
            let (now, later) = segment.split_at(segment.len().min(out.remaining()));
            out.put_slice(now);
            wire.received += now.len();
            if !later.is_empty() {
                wire.segments.push_front(later.to_vec());
            }
            return Poll::Ready(Ok(()));
        }
        wire.end_seen = wire.end;
        match wire.end {
            Some(End::Eof) => Poll::Ready(Ok(())),
            // Like Linux, report a reset only once.
            Some(End::Reset) if wire.write_failed => Poll::Ready(Ok(())),
            Some(End::Reset) => Poll::Ready(Err(ErrorKind::ConnectionReset.into())),
            None => {
                wire.waker = Some(cx.waker().clone());
                Poll::Pending
            }
        }
    }
}

impl AsyncWrite for Half<'_> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        data: &[u8],
    ) -> Poll<io::Result<usize>> {
        if self.stalls(cx) {
            return Poll::Pending;
        }
        let mut wire = self.0.wire();
        match wire.take(data) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                wire.waker = Some(cx.waker().clone());
                Poll::Pending
            }
            result => Poll::Ready(result),
        }
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.0.wire().shut_down = true;
        Poll::Ready(Ok(()))
    }
}
