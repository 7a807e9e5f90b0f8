//! An `async fn` keeps no frame. It compiles to an enum, with a variant for each place where it
//! can pause, holding the locals that it still needs there.

use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

async fn double(n: u32) -> u32 {
    futures::pending!(); // Wakes nobody, which is fine only because `drive` never sleeps.
    n * 2
}

enum Double {
    Start(u32),
    Paused(u32),
}

impl Future for Double {
    type Output = u32;

    fn poll(mut self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<u32> {
        match *self {
            Double::Start(n) => *self = Double::Paused(n),
            Double::Paused(n) => return Poll::Ready(n * 2),
        }
        Poll::Pending
    }
}

fn drive(name: &str, mut future: Pin<&mut dyn Future<Output = u32>>) {
    let mut cx = Context::from_waker(Waker::noop());
    loop {
        match future.as_mut().poll(&mut cx) {
            Poll::Pending => println!("{name}: pending"),
            Poll::Ready(value) => return println!("{name}: ready with {value}"),
        }
    }
}

pub fn main() {
    drive("compiled", pin!(double(21)));
    drive("by hand", pin!(Double::Start(21)));
}
