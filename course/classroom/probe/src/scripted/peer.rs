//! A scripted stand-in for the other end of a TCP connection.

use std::sync::{Arc, Mutex};
use std::task::Waker;

use super::socket::{Cue, Socket, State};
use crate::Mistake::{FalseEof, LostBytes, ShortWrite, SingleRead, WrongResult};
use crate::vary::choice::{blame, choose, strikes};
use crate::{Text, expect_same, lock};

const NO_ROOM: &str = "It read into a buffer of length 0, which gives 0 bytes. \
                       `Vec::with_capacity` makes room, but no length.\n";

/// The check's end of the connection. It is silent, and takes every write, until told otherwise.
#[derive(Clone, Default)]
pub struct Peer(Arc<Mutex<State>>);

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
        Socket(self.0.clone())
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

    /// Takes each write whole. In later runs it takes 1, 3 or 8 bytes of each, after a `Pending`, and
    /// a wrong result is then `short-write`.
    pub fn take_any_amount(&self) {
        if strikes() {
            let bytes = [3, 1, 8][choose(3)];
            blame(
                ShortWrite,
                &format!("the socket takes only {bytes} of the bytes of a write"),
            );
            self.take_per_write(bytes);
            lock(&self.0).hesitates = true;
        }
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
        let mut what = what.to_owned();
        let mistake = if actual.len() >= expected.len() {
            WrongResult
        } else if state.read_into_nothing {
            what.insert_str(0, NO_ROOM);
            FalseEof
        } else if stopped_early && state.reads > 0 {
            SingleRead
        } else if state.reads > 0 {
            LostBytes
        } else {
            WrongResult
        };
        expect_same(mistake, &what, Text::of(actual), Text::of(expected));
    }
}
