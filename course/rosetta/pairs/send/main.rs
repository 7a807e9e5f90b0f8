//! Neither `Iterator::next` nor `Future::poll` takes a value. A coroutine that is sent things
//! becomes a struct with a method (or a task behind a channel), and there is nothing to prime.

#[derive(Default)]
struct Averager {
    total: f64,
    count: u32,
}

impl Averager {
    fn send(&mut self, value: f64) -> f64 {
        self.total += value;
        self.count += 1;
        self.total / f64::from(self.count)
    }
}

pub fn main() {
    let mut running = Averager::default();
    for value in [10.0, 20.0, 60.0] {
        println!("sent {value}, average {:.1}", running.send(value));
    }
}
