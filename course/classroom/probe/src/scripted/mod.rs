//! What an answer talks to: peers, writers and futures that do as the check says.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

pub(crate) mod host;
pub(crate) mod jobs;
pub(crate) mod peer;
pub(crate) mod sink;
pub(crate) mod socket;

static INPUTS: AtomicUsize = AtomicUsize::new(0);

/// Counts what these have done. Wakes with input between them are no busy loop.
pub(crate) fn inputs() -> usize {
    INPUTS.load(SeqCst)
}

fn count_input() {
    INPUTS.fetch_add(1, SeqCst);
}
