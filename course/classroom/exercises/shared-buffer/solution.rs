use std::sync::{Arc, Mutex};

pub struct Feeder(Arc<Mutex<Vec<u8>>>);
pub struct Taker(Arc<Mutex<Vec<u8>>>);

/// The two ends of one empty buffer.
pub fn pair() -> (Feeder, Taker) {
    let buffer = Arc::new(Mutex::new(Vec::new()));
    (Feeder(buffer.clone()), Taker(buffer))
}

impl Feeder {
    pub fn feed(&self, data: &[u8]) {
        // `lock` fails only if a thread has panicked while it held the lock.
        let mut buffer = self.0.lock().expect("no holder of the lock panics");
        buffer.extend_from_slice(data);
    }
}

impl Taker {
    /// All that has been fed since the last `take`.
    pub fn take(&self) -> Vec<u8> {
        let mut buffer = self.0.lock().expect("no holder of the lock panics");
        std::mem::take(&mut *buffer)
    }
}
