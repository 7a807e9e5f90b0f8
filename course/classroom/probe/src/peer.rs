//! A scripted stand-in for the other end of a TCP connection.

use std::collections::VecDeque;
use std::io;
use std::pin::Pin;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};

use crate::Mistake::{EofSpin, FalseEof, LostBytes, SingleRead, WrongResult};
use crate::task::INPUT;
use crate::{Text, expect_same, fail, lock, note};

/// The check's end of the connection. It is silent, and takes every write, until told otherwise.
#[derive(Clone, Default)]
pub struct Peer(Arc<Mutex<State>>);

/// The answer's end of the connection.
pub struct Socket(Peer);

enum Cue {
    Data(VecDeque<u8>),
    Pause,
    Reset,
    Eof,
}

#[derive(Default)]
struct State {
    script: VecDeque<Cue>,
    reader: Option<Waker>,
    reads: usize,
    reads_at_eof: usize,
    read_into_nothing: bool,

    received: Vec<u8>,
    writer: Option<Waker>,
    per_write: Option<usize>,
    stalled: bool,
    broken: bool,
    shut_down: bool,
}

impl Peer {
    /// A peer that sends these pieces, with one `Pending` after each, and then stays silent.
    pub fn sending<T: AsRef<[u8]>>(pieces: impl IntoIterator<Item = T>) -> Self {
        let peer = Self::default();
        for piece in pieces {
            peer.send(piece.as_ref());
            peer.cue(Cue::Pause);
        }
        peer
    }

    /// What the answer reads from and writes to.
    pub fn socket(&self) -> Socket {
        Socket(self.clone())
    }

    /// Sends one more piece. No read returns bytes of two pieces.
    pub fn send(&self, piece: &[u8]) {
        if !piece.is_empty() {
            self.cue(Cue::Data(piece.to_vec().into()));
        }
    }

    /// Ends the stream cleanly, after what has been sent.
    pub fn close(&self) {
        self.cue(Cue::Eof);
    }

    /// Fails one read, after what has been sent. As on Linux, later reads see a clean end.
    pub fn reset(&self) {
        self.cue(Cue::Reset);
        self.close();
    }

    fn cue(&self, cue: Cue) {
        let mut state = lock(&self.0);
        state.script.push_back(cue);
        state.reader.take().into_iter().for_each(Waker::wake);
    }

    /// Takes at most `bytes` from each write.
    pub fn take_per_write(&self, bytes: usize) {
        lock(&self.0).per_write = Some(bytes);
    }

    /// Makes writes wait, or lets them go on.
    pub fn stall(&self, stalled: bool) {
        let mut state = lock(&self.0);
        state.stalled = stalled;
        state.writer.take().into_iter().for_each(Waker::wake);
    }

    /// Fails every write from now on with `BrokenPipe`.
    pub fn break_pipe(&self) {
        lock(&self.0).broken = true;
        self.stall(false);
    }

    /// All that the answer has written.
    pub fn received(&self) -> Vec<u8> {
        lock(&self.0).received.clone()
    }

    /// Whether the answer has shut down its writing half.
    pub fn got_eof(&self) -> bool {
        lock(&self.0).shut_down
    }

    /// How many of the bytes sent the answer has yet to read.
    pub fn unread(&self) -> usize {
        let size = |cue: &Cue| match cue {
            Cue::Data(bytes) => bytes.len(),
            _ => 0,
        };
        lock(&self.0).script.iter().map(size).sum()
    }

    /// Compares what the answer made of this peer's bytes. If some are missing, the way that it
    /// read decides between `false-eof`, `single-read` and `lost-bytes`.
    pub fn expect_read(&self, what: &str, actual: &[u8], expected: &[u8]) {
        let stopped_early = self.unread() > 0 && expected.starts_with(actual);
        let state = lock(&self.0);
        let mistake = if actual.len() >= expected.len() {
            WrongResult
        } else if state.read_into_nothing {
            FalseEof
        } else if stopped_early && state.reads > 0 {
            SingleRead
        } else if state.reads > 0 {
            LostBytes
        } else {
            WrongResult
        };
        expect_same(mistake, what, Text::of(actual), Text::of(expected));
    }
}

impl AsyncRead for Socket {
    fn poll_read(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let state = &mut *lock(&self.0.0);
        if buffer.remaining() == 0 {
            note("read into a buffer with no room: 0 bytes");
            state.read_into_nothing = true;
            return Poll::Ready(Ok(()));
        }
        match state.script.pop_front() {
            None => {
                state.reader = Some(cx.waker().clone());
                return Poll::Pending;
            }
            Some(Cue::Pause) => {
                INPUT.fetch_add(1, SeqCst);
                note("read: nothing yet");
                cx.waker().wake_by_ref();
                return Poll::Pending;
            }
            Some(Cue::Data(mut piece)) => {
                INPUT.fetch_add(1, SeqCst);
                state.reads += 1;
                let count = piece.len().min(buffer.remaining());
                let bytes = &piece.make_contiguous()[..count];
                note(&format!("read: {:?}", Text::of(bytes)));
                buffer.put_slice(bytes);
                piece.drain(..count);
                if !piece.is_empty() {
                    state.script.push_front(Cue::Data(piece));
                }
            }
            Some(Cue::Reset) => {
                note("read: the connection was reset");
                return Poll::Ready(Err(io::ErrorKind::ConnectionReset.into()));
            }
            Some(Cue::Eof) => {
                note("read: 0 bytes, the end of the stream");
                state.script.push_front(Cue::Eof);
                state.reads_at_eof += 1;
                if state.reads_at_eof == 100 {
                    fail(EofSpin, "It read the end of the stream 100 times.");
                }
            }
        }
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Socket {
    fn poll_write(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        let mut state = lock(&self.0.0);
        if state.broken || state.shut_down {
            note("write: broken pipe");
            return Poll::Ready(Err(io::ErrorKind::BrokenPipe.into()));
        }
        if state.stalled {
            note("write: the peer is not reading");
            state.writer = Some(cx.waker().clone());
            return Poll::Pending;
        }
        INPUT.fetch_add(1, SeqCst);
        let count = bytes.len().min(state.per_write.unwrap_or(usize::MAX));
        note(&format!("write {:?}: {count} taken", Text::of(bytes)));
        state.received.extend_from_slice(&bytes[..count]);
        Poll::Ready(Ok(count))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        note("shutdown: the peer sees the end of the stream");
        lock(&self.0.0).shut_down = true;
        Poll::Ready(Ok(()))
    }
}
