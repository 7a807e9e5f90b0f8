//! The choice is not of speed but of threads. A bare `#[tokio::main]` picks the runtime with a
//! worker for each core, where tasks run in parallel and may change thread at any `.await`.

use std::{io, thread};

use tokio::runtime::Builder;

async fn report(name: &str) -> io::Result<()> {
    if tokio::spawn(async { thread::current().id() }).await? == thread::current().id() {
        println!("{name}: the task ran on main's thread");
    } else {
        println!("{name}: the task ran on a worker thread");
    }
    Ok(())
}

pub fn main() -> io::Result<()> {
    let one = Builder::new_current_thread().enable_all().build()?;
    one.block_on(report("current_thread"))?;
    let many = Builder::new_multi_thread().enable_all().build()?;
    many.block_on(report("multi_thread"))
}
