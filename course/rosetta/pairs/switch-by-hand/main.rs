//! A future has no stack to switch away from, and cannot name who runs next. It can only return
//! `Pending` to whoever polled it, and that caller chooses.

use std::pin::pin;
use std::task::{Context, Waker};

use futures::pending;

async fn ping() {
    println!("ping 1");
    pending!();
    println!("ping 2");
}

async fn pong() {
    println!("pong 1");
    pending!();
    println!("pong 2");
}

pub fn main() {
    // No runtime here: we poll again unasked, so a waker that does nothing will do.
    let mut cx = Context::from_waker(Waker::noop());
    let (mut first, mut second) = (pin!(ping()), pin!(pong()));
    assert!(first.as_mut().poll(&mut cx).is_pending());
    assert!(second.as_mut().poll(&mut cx).is_pending());
    assert!(first.as_mut().poll(&mut cx).is_ready());
    assert!(second.as_mut().poll(&mut cx).is_ready());
    println!("back in main");
}
