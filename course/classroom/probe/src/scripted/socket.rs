//! The answer's end of a connection to a [`Peer`](crate::Peer).

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};

use super::count_input;
use crate::Mistake::{self, EofSpin, SwallowedError, WrongResult};
use crate::{Text, fail, fallible, lock, note};

/// After so many calls that can achieve nothing, the answer is in a loop.
const MOST_IN_VAIN: usize = 100;

/// The answer's end of the connection.
pub struct Socket(pub(super) Arc<Mutex<State>>);

pub(super) enum Cue {
    Data(VecDeque<u8>),
    Pause,
    Reset,
    Eof,
}

#[derive(Default)]
pub(super) struct State {
    pub script: VecDeque<Cue>,
    pub reader: Option<Waker>,
    pub reads: usize,
    pub read_into_nothing: bool,
    reads_at_eof: usize,

    pub received: Vec<u8>,
    pub writer: Option<Waker>,
    pub per_write: Option<usize>,
    pub hesitates: bool,
    pub stalled: bool,
    pub broken: bool,
    pub shut_down: bool,
    has_hesitated: bool,
    writes_in_vain: usize,
}

impl State {
    fn wrote_in_vain(&mut self, mistake: Mistake, detail: &str) {
        self.writes_in_vain += 1;
        if self.writes_in_vain == MOST_IN_VAIN {
            fail(mistake, detail);
        }
    }
}

impl AsyncRead for Socket {
    fn poll_read(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let state = &mut *lock(&self.0);
        if buffer.remaining() == 0 {
            note("read into a buffer with no room: 0 bytes");
            state.read_into_nothing = true;
            return Poll::Ready(Ok(()));
        }
        if let Some(Cue::Data(_) | Cue::Eof) = state.script.front()
            && let Err(error) = fallible("a read", ErrorKind::ConnectionReset)
        {
            state.script = [Cue::Eof].into();
            return Poll::Ready(Err(error));
        }
        match state.script.pop_front() {
            None => {
                state.reader = Some(cx.waker().clone());
                return Poll::Pending;
            }
            Some(Cue::Pause) => {
                count_input();
                note("read: nothing yet");
                cx.waker().wake_by_ref();
                return Poll::Pending;
            }
            Some(Cue::Data(mut piece)) => {
                count_input();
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
                return Poll::Ready(Err(ErrorKind::ConnectionReset.into()));
            }
            Some(Cue::Eof) => {
                note("read: 0 bytes, the end of the stream");
                state.script.push_front(Cue::Eof);
                state.reads_at_eof += 1;
                if state.reads_at_eof == MOST_IN_VAIN {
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
        let mut state = lock(&self.0);
        if state.broken || state.shut_down {
            note("write: broken pipe");
            state.wrote_in_vain(
                SwallowedError,
                "It went on writing after 100 writes had failed.",
            );
            return Poll::Ready(Err(ErrorKind::BrokenPipe.into()));
        }
        if state.stalled {
            note("write: the peer is not reading");
            state.writer = Some(cx.waker().clone());
            return Poll::Pending;
        }
        count_input();
        state.has_hesitated = state.hesitates && !state.has_hesitated;
        if state.has_hesitated {
            cx.waker().wake_by_ref();
            return Poll::Pending;
        }
        fallible("a write", ErrorKind::BrokenPipe)?;
        let count = bytes.len().min(state.per_write.unwrap_or(usize::MAX));
        note(&format!("write {:?}: {count} taken", Text::of(bytes)));
        if state.per_write == Some(0) {
            state.wrote_in_vain(
                WrongResult,
                "It went on writing after 100 writes took nothing.",
            );
        }
        state.received.extend_from_slice(&bytes[..count]);
        Poll::Ready(Ok(count))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(fallible("a flush", ErrorKind::BrokenPipe))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        note("shutdown: the peer sees the end of the stream");
        lock(&self.0).shut_down = true;
        Poll::Ready(Ok(()))
    }
}
