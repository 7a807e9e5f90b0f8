//! Shows that a future can hold a pointer into itself, for the book's section on `Pin`.

use std::future::pending;
use std::pin::pin;
use std::task::{Context, Waker};

async fn read_something() {
    let mut buffer = [0u8; 64];
    let unfilled = &mut buffer;
    println!("`unfilled` points at  {unfilled:p}");
    pending::<()>().await; // both variables have to outlive this
    unfilled[0] = 1;
}

fn main() {
    let mut future = pin!(read_something());
    let start = std::ptr::from_ref(&*future).addr();
    println!("the future starts at  {start:#x}");
    let _ = future
        .as_mut()
        .poll(&mut Context::from_waker(Waker::noop()));
    println!("the future ends at    {:#x}", start + size_of_val(&*future));
}
