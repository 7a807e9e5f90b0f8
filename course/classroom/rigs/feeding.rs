//! v4's or v5's `Reader`, with the check in the place of the connection task.

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::sync::{Arc, Mutex};

use probe::Mistake::{Deadlock, WaitsOnce, WrongResult};
use probe::{Task, Text, expect, note, what_if};

use crate::reader::{Buffer, Feeder, Reader};
use crate::transport::{Command, Commands, Transport};
use crate::waiter::Waiter;

/// Above this many unread bytes, the feeder pauses the connection.
pub const PAUSE_MARK: usize = 128 * 1024;

/// What follows the last piece.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Silence,
    Close,
    Reset,
}

pub struct Source {
    feeder: Feeder,
    commands: Commands,
    paused: bool,
}

pub fn connect() -> (Reader, Source) {
    let (transport, commands) = Transport::new();
    let (waiter, signal) = Waiter::new();
    let buffer = Arc::new(Mutex::new(Buffer::default()));
    let mut feeder = Feeder::new(buffer.clone(), signal);
    feeder.set_transport(transport.clone());
    let source = Source {
        feeder,
        commands,
        paused: false,
    };
    let reader = Reader::new(buffer, waiter, transport.into());
    (reader, source)
}

/// The same. In a later run an earlier read has left a wake behind, which announces nothing.
pub fn connect_in_any_state() -> (Reader, Source) {
    let (reader, source) = connect();
    if what_if(
        WaitsOnce,
        "a wake is left over from bytes that have been read",
    ) {
        source.feeder.feed(&[]);
    }
    (reader, source)
}

impl Source {
    /// Runs `task` to its end as a connection would: whenever it waits, the next piece comes, and
    /// then `end`, but nothing while reading is paused. What is left by then comes afterwards.
    pub fn serve<'a, T: 'a>(
        &mut self,
        task: Task<'a, io::Result<T>>,
        pieces: Vec<Vec<u8>>,
        mut end: End,
    ) -> io::Result<T> {
        let reason = match end {
            End::Silence => "all that it needs has arrived",
            End::Close => "the stream has ended",
            End::Reset => "the connection was reset",
        };
        let mut pieces = VecDeque::from(pieces);
        let result = task.drive(reason, || self.next(&mut pieces, &mut end));
        pieces.iter().for_each(|piece| self.feed(piece));
        self.end(end);
        result
    }

    fn next(&mut self, pieces: &mut VecDeque<Vec<u8>>, end: &mut End) -> bool {
        if pieces.is_empty() && *end == End::Silence {
            return false;
        }
        self.expect_reading();
        match pieces.pop_front() {
            Some(piece) => self.feed(piece),
            None => self.end(std::mem::replace(end, End::Silence)),
        }
        true
    }

    pub fn end(&self, end: End) {
        match end {
            End::Silence => {}
            End::Close => self.close(),
            End::Reset => self.reset(),
        }
    }

    /// The reader waits for more, so it must have resumed the connection.
    pub fn expect_reading(&mut self) {
        let circle = "The reader waits for bytes, and the connection is paused: it reads no more \
                      until the reader resumes it.";
        expect(Deadlock, !self.is_paused(), circle);
    }

    /// Nobody waits, and far more than the mark is unread.
    pub fn expect_paused(&mut self) {
        let unbounded = "More than twice the pause mark lies unread, and the connection is not \
                         paused. The buffer could grow without end.";
        expect(WrongResult, self.is_paused(), unbounded);
    }

    pub fn feed(&self, data: impl AsRef<[u8]>) {
        note(&format!("feed {:?}", Text::of(&data)));
        self.feeder.feed(data.as_ref());
    }

    pub fn close(&self) {
        note("feed_eof");
        self.feeder.feed_eof();
    }

    pub fn reset(&self) {
        note("feed_error: the connection was reset");
        self.feeder.feed_error(ErrorKind::ConnectionReset.into());
    }

    pub fn is_paused(&mut self) -> bool {
        while let Ok(command) = self.commands.try_recv() {
            let (paused, event) = match command {
                Command::PauseReading => (true, "pause_reading"),
                Command::ResumeReading => (false, "resume_reading"),
                _ => continue,
            };
            self.paused = paused;
            note(event);
        }
        self.paused
    }
}
