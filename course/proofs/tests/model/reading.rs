//! `Reader` against its model: a slice of the stream, and one rule for each kind of read.

use std::io::{self, ErrorKind};
use std::task::Poll;

use bytes::Bytes;
use proofs::{Rng, for_each_seed, pick};
use tokio::io::AsyncReadExt;

use crate::schedule::{Model, Outcome, meanwhile, run_or_cancel, simulate, until_idle};
use crate::socket::{End, Peer};
use crate::{KIB, NOISE, size, v4, v5};

const PAUSE_ABOVE: usize = 128 * KIB;
const READ_SIZE: usize = 256 * KIB;
const MAX_LINE: usize = KIB * KIB;

#[derive(Clone, Copy, Debug)]
enum Read {
    UpTo(usize),
    ToEnd,
    Line,
    /// Through tokio's `AsyncRead`.
    Poll(usize),
}

/// What the peer is going to send.
struct Stream {
    bytes: Vec<u8>,
    line_ends: Vec<usize>,
    end: End,
}

impl Stream {
    fn new(rng: &mut Rng, length: usize, mut line_ends: Vec<usize>) -> Self {
        line_ends.retain(|end| (1..=length).contains(end));
        line_ends.sort();
        let mut bytes = NOISE[..length].to_vec();
        for end in &line_ends {
            bytes[end - 1] = b'\n';
        }
        let end = pick(rng, &[End::Eof, End::Reset]);
        Self {
            bytes,
            line_ends,
            end,
        }
    }

    fn random(rng: &mut Rng) -> Self {
        let longest = pick(rng, &[20, 300, 1000 * KIB]);
        let length = rng.usize(..longest);
        let line_ends = (0..rng.u8(..12)).map(|_| rng.usize(..=length)).collect();
        Self::new(rng, length, line_ends)
    }
}

struct Reading<'a> {
    peer: &'a Peer,
    stream: Stream,
    read: Read,
    /// How much of the stream the peer has sent, and how much the reads have returned.
    offered: usize,
    taken: usize,
    /// The buffer may grow by one socket read beyond this, because a read has asked for more.
    asked_at: usize,
    may_have_paused: bool,
}

impl Reading<'_> {
    /// The model: what the read gives when the stream has arrived up to `arrived`, and then `end`.
    fn expected(&self, arrived: usize, end: Option<End>) -> Outcome<&[u8]> {
        let buffer = &self.stream.bytes[self.taken..arrived];
        let line_end = self.stream.line_ends.iter().find(|&&at| at > self.taken);
        let line = line_end.map_or(usize::MAX, |at| at - self.taken);
        Poll::Ready(match (self.read, end) {
            (Read::UpTo(max) | Read::Poll(max), _) if max == 0 || !buffer.is_empty() => {
                Ok(&buffer[..max.min(buffer.len())])
            }
            (Read::Line, _) if line <= buffer.len().min(MAX_LINE) => Ok(&buffer[..line]),
            (Read::Line, _) if buffer.len() > MAX_LINE => Err(ErrorKind::InvalidData),
            (_, Some(End::Eof)) => Ok(buffer),
            (_, Some(End::Reset)) => Err(ErrorKind::ConnectionReset),
            (_, None) => return Poll::Pending,
        })
    }

    fn buffered(&self) -> usize {
        self.peer.wire().received - self.taken
    }

    fn check_bounds(&mut self) {
        let buffered = self.buffered();
        let bound = self.asked_at.max(PAUSE_ABOVE) + READ_SIZE;
        assert!(buffered <= bound, "{buffered} bytes are buffered");
        self.may_have_paused |= buffered > PAUSE_ABOVE;
    }
}

impl Model for Reading<'_> {
    type Output = Bytes;

    fn peer_acts(&mut self, rng: &mut Rng) {
        let rest = &self.stream.bytes[self.offered..];
        if rest.is_empty() {
            return self.peer.act(|wire| wire.end = Some(self.stream.end));
        }
        // Often send just enough to fill the buffer to its mark, or one byte past it.
        let to_mark = (self.taken + PAUSE_ABOVE).saturating_sub(self.offered);
        let length = match rng.u8(..4) {
            0 => to_mark + rng.usize(..2),
            _ => size(rng, rest.len()),
        };
        let segment = rest[..length.clamp(1, rest.len())].to_vec();
        self.offered += segment.len();
        self.peer.act(|wire| wire.segments.push_back(segment));
    }

    fn polled(&mut self, outcome: &Outcome<Bytes>, may_have_yielded: bool) {
        self.check_bounds();
        let (received, end) = {
            let wire = self.peer.wire();
            (wire.received, wire.end_seen)
        };
        let expected = self.expected(received, end);
        let got = outcome.clone();
        assert!(
            may_have_yielded || got == expected.map_ok(Bytes::copy_from_slice),
            "{:?} at byte {} gave {:?}, not {:?}, or other bytes of that length",
            self.read,
            self.taken,
            got.map_ok(|bytes| bytes.len()),
            expected.map_ok(<[u8]>::len),
        );
        match got {
            Poll::Ready(Ok(bytes)) => {
                self.taken += bytes.len();
                self.asked_at = self.asked_at.min(self.buffered());
            }
            _ if expected.is_pending() => self.asked_at = self.buffered(),
            _ => {}
        }
    }

    fn stalled(&self) {
        let expected = self.expected(self.offered, self.peer.wire().end);
        assert!(expected.is_pending(), "{:?} hangs", self.read);
    }
}

/// Makes random reads, at most until a plain one meets the end of the stream.
async fn read_all(
    mut rng: Rng,
    peer: &Peer,
    stream: Stream,
    kinds: &[fn(usize) -> Read],
    mut call: impl AsyncFnMut(Read) -> io::Result<Bytes>,
) {
    let length = stream.bytes.len();
    let mut model = Reading {
        peer,
        stream,
        read: Read::ToEnd,
        offered: 0,
        taken: 0,
        asked_at: 0,
        may_have_paused: false,
    };
    // A caller may drop the reader at any point.
    for _ in 0..pick(&mut rng, &[0, 1, 5, usize::MAX, usize::MAX, usize::MAX]) {
        meanwhile(&mut rng, &mut model).await;
        if rng.u8(..4) == 0 {
            until_idle().await;
            model.check_bounds();
            let reads_ahead = peer.wire().received == model.offered;
            assert!(reads_ahead || model.may_have_paused, "paused too early");
        }
        model.read = pick(&mut rng, kinds)(size(&mut rng, length + 1));
        let read = call(model.read);
        let result = run_or_cancel(&mut rng, &mut model, read).await;
        if let (Read::UpTo(1..), Some(result)) = (model.read, result)
            && result.unwrap_or_default().is_empty()
        {
            return assert_eq!(model.taken, length, "bytes are lost");
        }
    }
}

fn read_with_v5(mut rng: Rng, stream: fn(&mut Rng) -> Stream, kinds: &[fn(usize) -> Read]) {
    let stream = stream(&mut rng);
    simulate(rng, async |mut rng, peer| {
        let pair = v5::streams::open_connection("peer", 80).await;
        let (mut reader, writer) = pair.expect("a connection");
        // The writer may be dropped at any point. The reader should not notice.
        let (mut writer, mut fate) = (Some(writer), rng.fork());
        let call = async |read| {
            writer.take_if(|_| fate.u8(..4) == 0);
            match read {
                Read::UpTo(max) => reader.read(max).await,
                Read::ToEnd => reader.read_to_end().await,
                Read::Line => reader.read_line().await,
                Read::Poll(max) => {
                    let mut bytes = vec![0; max];
                    let count = AsyncReadExt::read(&mut reader, &mut bytes).await?;
                    Ok(Bytes::from(bytes).slice(..count))
                }
            }
        };
        read_all(rng, peer, stream, kinds, call).await;
    });
}

#[test]
fn v4_reads_match_the_model() {
    for_each_seed(1000, |rng| {
        simulate(rng, async |mut rng, peer| {
            peer.act(|wire| wire.room = KIB);
            let session = v4::session::ClientSession::new("peer", 80);
            let mut reader = session.get("/").await.unwrap();
            let call = async |read| match read {
                Read::UpTo(max) => reader.read(max).await,
                _ => reader.read_to_end().await,
            };
            let stream = Stream::random(&mut rng);
            let kinds = [Read::UpTo, Read::UpTo, |_| Read::ToEnd];
            read_all(rng, peer, stream, &kinds, call).await;
            drop(reader);
            until_idle().await;
            let wire = peer.wire();
            assert!(wire.closed, "the download goes on");
            let is_sent = wire.sent.ends_with(b"\r\n\r\n");
            assert!(
                is_sent || wire.end_seen == Some(End::Reset),
                "the request is lost"
            );
        });
    });
}

#[test]
fn v5_reads_match_the_model() {
    for_each_seed(1000, |rng| {
        let kinds = [Read::UpTo, Read::Poll, |_| Read::Line, |_| Read::ToEnd];
        read_with_v5(rng, Stream::random, &kinds);
    });
}

#[test]
fn lines_around_the_limit_match_the_model() {
    let stream = |rng: &mut Rng| {
        let line = MAX_LINE - 1 + rng.usize(..3);
        let line_ends = Vec::from_iter(rng.bool().then_some(line));
        let length = line + rng.usize(..2);
        Stream::new(rng, length, line_ends)
    };
    for_each_seed(24, move |rng| {
        let line = |_| Read::Line;
        read_with_v5(rng, stream, &[line, line, line, Read::UpTo]);
    });
}
