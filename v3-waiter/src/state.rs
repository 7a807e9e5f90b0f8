//! Between two events, a connection has to remember what it may still do. All of that is here, and
//! so is the one place that decides when it is over.

use bytes::BytesMut;

use crate::transport::Command;

#[derive(Default, PartialEq)]
enum Reading {
    #[default]
    On,
    Ended,
}

#[derive(Default, PartialEq)]
enum Stage {
    #[default]
    Open,
    Closing,
}

#[derive(Default)]
pub struct State {
    /// Written, and not yet taken by the kernel.
    pub queue: BytesMut,
    reading: Reading,
    stage: Stage,
}

impl State {
    pub fn obey(&mut self, command: Command) {
        match command {
            Command::Write(data) if self.stage == Stage::Open => self.queue.unsplit(data),
            Command::Write(_) => {}
            Command::Close => {
                self.stage = Stage::Closing;
                self.end_reading();
            }
        }
    }

    pub fn can_send(&self) -> bool {
        !self.queue.is_empty()
    }

    pub fn can_read(&self) -> bool {
        self.reading == Reading::On
    }

    /// After EOF, every read would say the same at once, and the loop would spin.
    pub fn end_reading(&mut self) {
        self.reading = Reading::Ended;
    }

    pub fn is_over(&self) -> bool {
        self.stage == Stage::Closing && self.queue.is_empty()
    }
}
