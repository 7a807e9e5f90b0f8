//! A whole runtime in a few lines, for the book's opening chapter. It runs one future.

use std::pin::{Pin, pin};
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Wake, Waker};
use std::thread::{self, Thread};
use std::time::Duration;

fn main() {
    let future = async {
        println!("  future: started");
        Alarm::after(Duration::from_millis(100)).await;
        println!("  future: finished");
    };
    println!("main: made the future");
    block_on(future);
}

fn block_on<F: Future>(future: F) -> F::Output {
    let waker = Waker::from(Arc::new(Unpark(thread::current())));
    let mut future = pin!(future);
    loop {
        println!("runtime: poll");
        if let Poll::Ready(output) = future.as_mut().poll(&mut Context::from_waker(&waker)) {
            println!("runtime: Ready");
            return output;
        }
        println!("runtime: Pending, so sleep");
        thread::park(); // until the waker is called
    }
}

struct Unpark(Thread);

impl Wake for Unpark {
    fn wake(self: Arc<Self>) {
        println!("waker: wake");
        self.0.unpark();
    }
}

/// Whether it has rung, and whom to tell when it does.
struct Alarm(Arc<Mutex<(bool, Option<Waker>)>>);

impl Alarm {
    fn after(delay: Duration) -> Self {
        let alarm = Self(Arc::default());
        let state = alarm.0.clone();
        thread::spawn(move || {
            thread::sleep(delay);
            let (_, waker) = std::mem::replace(&mut *state.lock().expect("no panic"), (true, None));
            if let Some(waker) = waker {
                waker.wake();
            }
        });
        alarm
    }
}

impl Future for Alarm {
    type Output = ();

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<()> {
        let (has_rung, waker) = &mut *self.0.lock().expect("no panic");
        *waker = Some(cx.waker().clone());
        if *has_rung {
            Poll::Ready(())
        } else {
            Poll::Pending
        }
    }
}
