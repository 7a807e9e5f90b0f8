//! An `impl Write` for a protocol to write its response to.

use std::io::{self, Write};
use std::sync::{Arc, Mutex};

use crate::lock;

/// Collects what is written to it and its clones. It takes 3 bytes a call, as a writer may.
#[derive(Clone, Default)]
pub struct Sink(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    bytes: Vec<u8>,
    flushes: usize,
    broken: bool,
}

impl Sink {
    /// A sink whose writes fail with `BrokenPipe`.
    pub fn broken() -> Self {
        let sink = Self::default();
        lock(&sink.0).broken = true;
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
        state.bytes.write(&bytes[..bytes.len().min(3)])
    }

    fn flush(&mut self) -> io::Result<()> {
        lock(&self.0).flushes += 1;
        Ok(())
    }
}
