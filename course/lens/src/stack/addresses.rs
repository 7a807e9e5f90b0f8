//! Stacks as return addresses, which take microseconds to collect.

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::sync::{Arc, Mutex, PoisonError};

use super::{Depth, Frame};

/// Innermost first.
pub(crate) type Raw = Vec<usize>;

const MOST_FRAMES: usize = 400;
const TOP_FRAMES: usize = 32;

pub(crate) fn capture(depth: Depth) -> Raw {
    let (end, most) = match depth {
        Depth::Poll(address) => (address, MOST_FRAMES),
        Depth::Top => (usize::MAX, TOP_FRAMES),
    };
    let mut addresses = Vec::with_capacity(TOP_FRAMES);
    backtrace::trace(|frame| {
        addresses.push(frame.ip().addr());
        frame.sp().addr() < end && addresses.len() < most
    });
    addresses
}

pub(super) fn frames(raw: &Raw) -> impl Iterator<Item = Arc<Frame>> {
    raw.iter().flat_map(|&address| frames_at(address))
}

/// More than one where calls were inlined.
fn frames_at(address: usize) -> Vec<Arc<Frame>> {
    static KNOWN: Mutex<BTreeMap<usize, Vec<Arc<Frame>>>> = Mutex::new(BTreeMap::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let frames = known.entry(address).or_insert_with(|| {
        let mut frames = Vec::new();
        let pointer: *mut c_void = std::ptr::without_provenance_mut(address);
        backtrace::resolve(pointer, |symbol| {
            let function = symbol.name().map(|name| format!("{name:#}"));
            let file = symbol.filename().map(|file| file.to_string_lossy());
            frames.push(Arc::new(Frame::new(
                &function.unwrap_or_default(),
                &file.unwrap_or_default(),
                symbol.lineno().unwrap_or_default(),
                symbol.colno().unwrap_or_default(),
            )));
        });
        frames
    });
    frames.clone()
}
