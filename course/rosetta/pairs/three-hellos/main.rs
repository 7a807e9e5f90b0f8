//! tokio promises no order among tasks. `join!` makes none: it polls its futures in turn inside
//! this one, and `biased` fixes that turn as first to last.

use std::thread::{self, ThreadId};

async fn hello(n: u32, main: ThreadId) {
    println!("hello {n}");
    tokio::task::yield_now().await;
    let here = thread::current().id() == main;
    let which = if here { "the main" } else { "another" };
    println!("hello again {n}, on {which} thread");
}

#[tokio::main(flavor = "current_thread")]
pub async fn main() {
    let main = thread::current().id();
    tokio::join!(biased; hello(1, main), hello(2, main), hello(3, main));
}
