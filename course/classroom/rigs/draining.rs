//! v5's `Writer`, with the check in the place of the connection task. Its peer reads only when told.

use std::io::ErrorKind;

use probe::Mistake::EofSpin;
use probe::{expect, note};

use crate::transport::{Command, Commands, Transport};
use crate::waiter::{Signal, Waiter};
use crate::writer::Writer;

pub struct Wire {
    transport: Transport,
    commands: Commands,
    drained: Signal,
    empty_writes: usize,
    pub sent: Vec<u8>,
    pub sent_eof: bool,
}

pub fn connect() -> (Writer, Wire) {
    let (transport, commands) = Transport::new();
    let (on_drained, drained) = Waiter::new();
    let writer = Writer::new(transport.clone().into(), on_drained, Waiter::new().0);
    let wire = Wire {
        transport,
        commands,
        drained,
        empty_writes: 0,
        sent: Vec::new(),
        sent_eof: false,
    };
    (writer, wire)
}

impl Wire {
    pub fn queued(&self) -> usize {
        self.transport.queued()
    }

    /// The peer takes all that is queued.
    pub fn send_all(&mut self) {
        while let Ok(command) = self.commands.try_recv() {
            match command {
                Command::Write(data) if data.is_empty() => self.empty_writes += 1,
                Command::Write(data) => self.sent.extend_from_slice(&data),
                Command::WriteEof => self.sent_eof = true,
                _ => {}
            }
        }
        let spin = "It passed on an empty read 100 times.";
        expect(EofSpin, self.empty_writes < 100, spin);
        if let bytes @ 1.. = self.queued() {
            note(&format!("the peer takes {bytes} bytes: resume_writing"));
            self.transport.mark_sent(bytes);
            self.drained.wake(Ok(()));
        }
    }

    /// The peer takes only the front of the queue. That is counted, and missing from `sent`.
    pub fn send_all_but(&self, left: usize) {
        note(&format!(
            "the peer takes all but {left} bytes: resume_writing"
        ));
        self.transport.mark_sent(self.queued() - left);
        self.drained.wake(Ok(()));
    }

    pub fn break_pipe(&self) {
        note("write_failed: broken pipe");
        self.drained.wake(Err(ErrorKind::BrokenPipe.into()));
    }
}
