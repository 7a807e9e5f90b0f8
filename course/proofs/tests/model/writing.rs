//! `Writer` against its model: a count of the bytes that it has accepted, and one rule for each call.

use std::io::{self, ErrorKind};
use std::task::Poll;

use proofs::{Rng, for_each_seed, pick};
use tokio::io::AsyncWriteExt;
use tokio::time::sleep;

use crate::schedule::{LINGER, Model, Outcome, meanwhile, run_or_cancel, simulate, until_idle};
use crate::socket::{End, Peer};
use crate::v5::streams::open_connection;
use crate::v5::writer::Writer;
use crate::{KIB, NOISE, size};

const HIGH: usize = 64 * KIB;
const LOW: usize = 16 * KIB;

/// The `Poll` calls go through tokio's `AsyncWrite`.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Call {
    Write(usize),
    Drain,
    Flush,
    WriteEof,
    Close,
    PollWrite(usize),
    PollFlush,
    PollShutdown,
}

impl Call {
    fn random(rng: &mut Rng) -> Self {
        match rng.u8(..40) {
            0..12 => Self::Write(size(rng, 100 * KIB)),
            12..20 => Self::PollWrite(size(rng, 100 * KIB)),
            20..32 => Self::Drain,
            32..38 => pick(rng, &[Self::Flush, Self::PollFlush]),
            _ => pick(rng, &[Self::WriteEof, Self::PollShutdown]),
        }
    }

    /// Returns how many bytes of `data` the writer has accepted.
    async fn make(self, writer: &mut Writer, data: &[u8]) -> io::Result<usize> {
        match self {
            Self::Write(count) => return writer.write(&data[..count]).map(|()| count),
            Self::PollWrite(count) => return AsyncWriteExt::write(writer, &data[..count]).await,
            Self::Drain => writer.drain().await?,
            Self::Flush => writer.flush().await?,
            Self::WriteEof => writer.write_eof(),
            Self::PollFlush => AsyncWriteExt::flush(writer).await?,
            Self::PollShutdown => writer.shutdown().await?,
            Self::Close => unreachable!("close takes the writer"),
        }
        Ok(0)
    }

    /// The call waits while more than this is queued.
    fn limit(self) -> usize {
        match self {
            Self::Write(_) | Self::WriteEof => usize::MAX,
            Self::Drain | Self::PollWrite(_) => HIGH,
            Self::Flush | Self::PollFlush | Self::PollShutdown | Self::Close => 0,
        }
    }
}

struct Writing<'a> {
    peer: &'a Peer,
    /// Whether the peer may break the connection in this case.
    hostile: bool,
    call: Call,
    waiting: bool,
    accepted: usize,
    wrote_eof: bool,
    /// Whether nobody is left to read what the peer says.
    discards: bool,
}

impl Writing<'_> {
    fn queued(&self) -> usize {
        self.accepted - self.peer.wire().sent.len()
    }

    fn failed(&self) -> bool {
        let wire = self.peer.wire();
        wire.write_failed || wire.end_seen == Some(End::Reset)
    }

    /// The model: what the call gives if it looks at the queue now.
    fn expected(&self) -> Outcome<usize> {
        let (closed, end_seen) = {
            let wire = self.peer.wire();
            (wire.closed, wire.end_seen)
        };
        Poll::Ready(match self.call {
            Call::WriteEof => Ok(0),
            Call::Write(_) if self.wrote_eof => Err(ErrorKind::BrokenPipe),
            Call::Close if !closed => return Poll::Pending,
            _ if self.failed() => Err(ErrorKind::ConnectionReset),
            Call::Close if end_seen.is_none() => Err(ErrorKind::TimedOut),
            call if self.queued() > call.limit() => return Poll::Pending,
            Call::PollWrite(_) if self.wrote_eof => Err(ErrorKind::BrokenPipe),
            Call::Write(count) => Ok(count),
            Call::PollWrite(count) => Ok(count.min(HIGH)),
            _ => Ok(0),
        })
    }

    /// Whether a waiting call is due a wake.
    fn due(&self) -> bool {
        if self.call == Call::Close {
            let end = self.peer.wire().end;
            return end == Some(End::Reset)
                || end.is_some() && (self.queued() == 0 || self.failed());
        }
        self.failed() || self.queued() <= self.call.limit().min(LOW)
    }

    fn check_wire(&self) {
        let (queued, failed) = (self.queued(), self.failed());
        let wire = self.peer.wire();
        assert!(NOISE.starts_with(&wire.sent), "the wrong bytes were sent");
        let eof_is_due = self.wrote_eof && (queued == 0 || failed);
        assert!(eof_is_due || !wire.shut_down, "EOF was sent too early");
    }

    /// Checks that the connection task has left nothing undone that it could do.
    fn check_idle(&self) {
        if !self.failed() {
            let queued = self.queued();
            let wire = self.peer.wire();
            assert!(queued == 0 || wire.room == 0, "bytes are not sent");
            let owes_eof = self.wrote_eof && queued == 0 && !wire.shut_down && !wire.closed;
            assert!(!owes_eof, "EOF is not sent");
            let unread = self.discards && !wire.closed && !wire.segments.is_empty();
            assert!(!unread, "the peer is left to stall");
        }
    }

    /// With the writer gone, a peer that reads gets all and then EOF, however slow it is. One that
    /// does not read must not be told that it has all.
    async fn check_ending(&mut self, rng: &mut Rng) {
        let reads_on = rng.bool();
        while reads_on && self.queued() > 0 && !self.failed() {
            self.peer.act(|wire| wire.room += 50 * KIB);
            sleep(LINGER / 2).await;
            assert!(self.queued() == 0 || self.failed() || !self.peer.wire().closed);
        }
        until_idle().await;
        self.check_idle();
        self.check_wire();

        sleep(2 * LINGER).await;
        let is_cut_short = self.queued() > 0 && !self.failed();
        let wire = self.peer.wire();
        assert!(wire.closed || !self.discards, "the socket is left open");
        assert!(wire.closed_with_reset || !(wire.closed && is_cut_short));
    }
}

impl Model for Writing<'_> {
    type Output = usize;

    fn peer_acts(&mut self, rng: &mut Rng) {
        // Often make just enough room to bring the queue to a watermark, or one byte short of it.
        let to_mark = self.queued().saturating_sub(pick(rng, &[0, LOW, HIGH]));
        self.peer.act(|wire| match rng.u8(..30) {
            0 => _ = wire.end.get_or_insert(End::Eof),
            1 if self.hostile => _ = wire.end.get_or_insert(End::Reset),
            2 if self.hostile => wire.broken = true,
            3..6 if wire.end.is_none() => wire.segments.push_back(b"ack".into()),
            6..15 => wire.room = to_mark.saturating_sub(rng.usize(..2)),
            _ => wire.room += size(rng, 100 * KIB),
        });
    }

    fn polled(&mut self, outcome: &Outcome<usize>, may_have_yielded: bool) {
        // Between the watermarks, a call that is already waiting may go on waiting.
        let may_wait = may_have_yielded || self.waiting && !self.due();
        if !(outcome.is_pending() && may_wait) {
            assert_eq!(*outcome, self.expected(), "{:?}", self.call);
        }
        self.waiting = outcome.is_pending();
        if let Poll::Ready(Ok(count)) = outcome {
            self.accepted += count;
            self.wrote_eof |= matches!(self.call, Call::WriteEof | Call::PollShutdown);
        }
    }

    fn stalled(&self) {
        self.check_idle();
        assert!(!self.due(), "{:?} hangs", self.call);
    }

    fn woken(&self) {
        let queued = self.queued();
        assert!(self.failed() || queued <= LOW, "woken at {queued} bytes");
    }
}

#[test]
fn writes_match_the_model() {
    for_each_seed(1000, |rng| {
        simulate(rng, async |mut rng, peer| {
            let (reader, mut writer) = open_connection("peer", 80).await.unwrap();
            let mut reader = Some(reader);
            let mut model = Writing {
                peer,
                hostile: rng.bool(),
                call: Call::Drain,
                waiting: false,
                accepted: 0,
                wrote_eof: false,
                discards: false,
            };
            for _ in 0..rng.u8(..25) {
                // The reader may be dropped at any point. The writer should not notice.
                model.discards |= reader.take_if(|_| rng.u8(..10) == 0).is_some();
                (model.call, model.waiting) = (Call::random(&mut rng), false);
                let call = model.call.make(&mut writer, &NOISE[model.accepted..]);
                run_or_cancel(&mut rng, &mut model, call).await;
                meanwhile(&mut rng, &mut model).await;
                if rng.u8(..4) == 0 {
                    until_idle().await;
                    model.check_idle();
                }
                assert_eq!(writer.queued(), model.queued());
                model.check_wire();
            }
            model.wrote_eof = true;
            if rng.bool() {
                (model.call, model.waiting, model.discards) = (Call::Close, false, true);
                let close = async { writer.close().await.map(|()| 0) };
                run_or_cancel(&mut rng, &mut model, close).await;
            } else {
                drop(writer);
            }
            meanwhile(&mut rng, &mut model).await;
            model.discards |= reader.take_if(|_| rng.bool()).is_some();
            model.check_ending(&mut rng).await;
        });
    });
}
