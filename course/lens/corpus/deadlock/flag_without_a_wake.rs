//! The future stores its waker, and the task that sets the flag forgets to use it.

use std::sync::{Arc, Mutex};
use std::task::{Poll, Waker};

#[tokio::main]
async fn main() {
    let state = Arc::new(Mutex::new((false, None::<Waker>)));
    let flag = std::future::poll_fn(|cx| {
        let mut flag = state.lock().unwrap();
        if flag.0 {
            return Poll::Ready(());
        }
        flag.1 = Some(cx.waker().clone()); // waits: hand-written
        let state = state.clone();
        tokio::spawn(async move { state.lock().unwrap().0 = true });
        Poll::Pending
    });
    flag.await; // waits
}
