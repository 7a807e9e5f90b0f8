//! v4's or v5's `Reader`, with the check in the place of the connection task.

use std::io::ErrorKind;
use std::sync::{Arc, Mutex};

use probe::{Text, note};

use crate::reader::{Buffer, Feeder, Reader};
use crate::transport::{Command, Commands, Transport};
use crate::waiter::Waiter;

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

impl Source {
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
