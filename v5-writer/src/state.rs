//! Between two events, a connection has to remember what it may still do. All of that is here, and
//! so is the one place that decides when it is over.
//!
//! Ending takes care. A socket that is closed with bytes unread, or that gets more afterwards,
//! sends a reset and throws away what it has not yet delivered. So we send EOF first, and read on.

use std::io::{self, ErrorKind};
use std::time::Duration;

use bytes::BytesMut;
use tokio::time::Instant;
use tracing::trace;

use crate::transport::Command;

/// Above this, a writer should stop.
pub const HIGH_WATERMARK: usize = 64 * 1024;
/// Well below that, so that a writer is not woken for every few bytes that leave.
const LOW_WATERMARK: usize = 16 * 1024;
/// How long a connection that is ending waits for the peer to take more, or to close.
const LINGER: Duration = Duration::from_secs(30);
/// So little that the kernel puts it on the wire at once.
const FEW_PACKETS: usize = 8 * 1024;

#[derive(Default, PartialEq)]
enum Reading {
    #[default]
    On,
    Paused,
    Discarding,
    Ended,
}

#[derive(Default, PartialEq)]
enum Writing {
    #[default]
    On,
    EofDue,
    Ended,
}

#[derive(Default, PartialEq)]
enum Stage {
    #[default]
    Open,
    /// The writer has gone without an EOF, as after a request.
    Asked,
    WriterDropped,
    Closing,
}

#[derive(Default)]
pub struct State {
    /// Written, and not yet taken by the kernel.
    pub queue: BytesMut,
    /// Why writing has failed.
    pub error: Option<io::Error>,
    reading: Reading,
    writing: Writing,
    stage: Stage,
    was_above_high: bool,
    deadline: Option<Instant>,
    sent: usize,
    /// How much has arrived since the connection began to end.
    discarded: usize,
}

impl State {
    pub fn obey(&mut self, command: Command) {
        match command {
            Command::Write(data) if self.writing == Writing::On => self.queue.unsplit(data),
            Command::WriteEof if self.writing == Writing::On => self.writing = Writing::EofDue,
            Command::Close => {
                self.stage = Stage::Closing;
                self.obey(Command::WriteEof);
                self.obey(Command::ReaderDropped);
            }
            Command::Abort => {
                self.fail(ErrorKind::ConnectionAborted.into());
                self.end_reading();
            }
            Command::PauseReading if self.reading == Reading::On => {
                trace!("pause_reading");
                self.reading = Reading::Paused;
            }
            Command::ResumeReading if self.reading == Reading::Paused => {
                trace!("resume_reading");
                self.reading = Reading::On;
            }
            // Read on, or a peer that answers would fill our buffers and stop reading in its turn.
            Command::ReaderDropped if self.reading != Reading::Ended => {
                self.reading = Reading::Discarding;
            }
            Command::WriterDropped if self.stage == Stage::Open => match self.writing {
                Writing::On => self.stage = Stage::Asked,
                _ => self.stage = Stage::WriterDropped,
            },
            // It comes too late, or has been done already.
            _ => {}
        }
    }

    pub fn can_send(&self) -> bool {
        !self.queue.is_empty()
    }

    /// Notes that `bytes` of the `queued` have left. Returns whether a writer should resume.
    pub fn sent(&mut self, bytes: usize, queued: usize) -> bool {
        self.sent = self.sent.saturating_add(bytes);
        // The wait for the peer starts anew with each send.
        self.deadline = None;
        self.was_above_high |= queued > HIGH_WATERMARK;
        queued - bytes <= LOW_WATERMARK && std::mem::take(&mut self.was_above_high)
    }

    /// Ends writing. Reading goes on: the peer may have said why before it hung up.
    pub fn fail(&mut self, error: io::Error) {
        self.queue.clear();
        self.writing = Writing::Ended;
        self.error = Some(error);
    }

    /// True once, when it is time to send EOF.
    pub fn take_eof(&mut self) -> bool {
        // A request holds its EOF back, but only while somebody waits for the answer.
        if self.is_ending() && self.reading == Reading::Discarding {
            self.obey(Command::WriteEof);
        }
        let is_due = self.writing == Writing::EofDue && self.queue.is_empty();
        if is_due {
            self.writing = Writing::Ended;
        }
        is_due
    }

    pub fn can_read(&self) -> bool {
        matches!(self.reading, Reading::On | Reading::Discarding)
    }

    /// Notes that `bytes` have arrived. Returns whether nobody wants them.
    pub fn discards(&mut self, bytes: usize) -> bool {
        if self.is_ending() {
            self.discarded = self.discarded.saturating_add(bytes);
        }
        self.reading == Reading::Discarding
    }

    /// Whether an EOF now would mean that the protocol has had all. After a failed write it does
    /// not: a socket reports a reset only once, and the write has had it.
    pub fn is_whole(&self) -> bool {
        self.error.is_none() && self.discarded == 0
    }

    /// After EOF, every read would say the same at once, and the loop would spin.
    pub fn end_reading(&mut self) {
        self.reading = Reading::Ended;
    }

    /// When to give up on the peer, if the connection is ending.
    pub fn deadline(&mut self) -> Option<Instant> {
        if self.is_ending() && self.deadline.is_none() {
            self.deadline = Some(Instant::now() + LINGER);
        }
        self.deadline
    }

    /// Nothing more will be written, and nobody waits to read.
    fn is_ending(&self) -> bool {
        let writes = self.stage == Stage::Open && self.error.is_none();
        !writes && matches!(self.reading, Reading::Discarding | Reading::Ended)
    }

    pub fn is_over(&self) -> bool {
        let waits_for_eof = match self.stage {
            Stage::Closing => true,
            Stage::Asked if self.sent <= FEW_PACKETS => false,
            // We stay only for the sake of what we sent. A peer that says many times as much is
            // not acknowledging that: it is sending a download, which nobody wants.
            _ => self.discarded / 8 < self.sent,
        };
        self.is_ending() && !self.can_send() && (self.reading == Reading::Ended || !waits_for_eof)
    }
}
