//! An `impl Write` for a protocol to write its response to.

use std::io::{self, Write};
use std::sync::{Arc, Mutex};

use crate::Mistake::ShortWrite;
use crate::{fallible, lock, what_if};

/// Collects what is written to it and its clones. It takes 3 bytes a call, as a writer may.
#[derive(Clone, Default)]
pub struct Sink(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    bytes: Vec<u8>,
    flushes: usize,
    broken: bool,
    takes_all: bool,
}

impl Sink {
    /// A sink whose writes fail with `BrokenPipe`.
    pub fn broken() -> Self {
        let sink = Self::default();
        lock(&sink.0).broken = true;
        sink
    }

    /// A sink that takes each write whole, and in a later run 3 bytes of it. A wrong result is then
    /// `short-write`.
    pub fn taking_any_amount() -> Self {
        let sink = Self::default();
        lock(&sink.0).takes_all = !what_if(ShortWrite, "a write takes only 3 of its bytes");
        sink
    }

    /// All that has been written.
    pub fn bytes(&self) -> Vec<u8> {
        lock(&self.0).bytes.clone()
    }

    /// How often `text` has been written.
    pub fn count(&self, text: &str) -> usize {
        String::from_utf8_lossy(&self.bytes()).matches(text).count()
    }

    /// How often it has been flushed.
    pub fn flushes(&self) -> usize {
        lock(&self.0).flushes
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut state = lock(&self.0);
        if state.broken {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
        fallible("a write", io::ErrorKind::BrokenPipe)?;
        let most = if state.takes_all { usize::MAX } else { 3 };
        state.bytes.write(&bytes[..bytes.len().min(most)])
    }

    fn flush(&mut self) -> io::Result<()> {
        lock(&self.0).flushes += 1;
        fallible("the flush", io::ErrorKind::BrokenPipe)
    }
}
