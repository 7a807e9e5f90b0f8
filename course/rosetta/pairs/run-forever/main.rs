//! A runtime has no `stop`. `block_on` always runs one future to its end, so "forever" is a
//! future that ends when it is told to.

use std::error::Error;

use tokio::{runtime::Builder, sync::oneshot};

async fn answer() -> u32 {
    42
}

async fn stopper(stop: oneshot::Sender<()>) {
    println!("a task asks to stop");
    let _ = stop.send(()); // Fails only if nobody is waiting any more.
}

pub fn main() -> Result<(), Box<dyn Error>> {
    // What `#[tokio::main(flavor = "current_thread")]` writes. A bare one starts many threads.
    let runtime = Builder::new_current_thread().enable_all().build()?;
    println!("the first run returned {}", runtime.block_on(answer()));

    let (stop, stopped) = oneshot::channel();
    runtime.spawn(stopper(stop));
    println!("between runs, nothing moves");
    runtime.block_on(stopped)?;
    println!("the second run has stopped");
    Ok(())
}
