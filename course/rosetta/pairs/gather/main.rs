//! When one future in `try_join!` fails, the others are dropped wherever they stand. To let them
//! finish, use `join!` and look at each result, or spawn them.

use futures::future::join_all;
use tokio::sync::oneshot;

async fn square(n: u32) -> u32 {
    n * n
}

async fn fail() -> Result<(), &'static str> {
    Err("no luck")
}

async fn sibling(gate: oneshot::Receiver<()>) -> Result<(), &'static str> {
    gate.await.map_err(|_| "the gate never opened")?;
    println!("the sibling ran on");
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
pub async fn main() {
    // `join_all` takes any number of one type, `join!` a fixed few of any types.
    println!("{:?}", join_all([1, 2, 3].map(square)).await);

    let (open, gate) = oneshot::channel();
    if let Err(error) = tokio::try_join!(sibling(gate), fail()) {
        println!("failed: {error}");
    }
    if open.send(()).is_err() {
        println!("the sibling was dropped");
    }
}
