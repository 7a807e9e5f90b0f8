//! To a `JoinSet`, an `Err` is a result like any other: stopping the siblings is your job. Dropping
//! the set aborts them but does not wait, so call `shutdown` if their cleanup must come first.

use tokio::task::{JoinError, JoinSet};

struct Cleanup;

impl Drop for Cleanup {
    fn drop(&mut self) {
        println!("the sibling cleaned up");
    }
}

async fn fail() -> Result<(), &'static str> {
    Err("no luck")
}

async fn sibling(_cleanup: Cleanup) -> Result<(), &'static str> {
    std::future::pending().await
}

#[tokio::main(flavor = "current_thread")]
pub async fn main() -> Result<(), JoinError> {
    let mut nursery = JoinSet::new();
    nursery.spawn(sibling(Cleanup));
    nursery.spawn(fail());
    while let Some(joined) = nursery.join_next().await {
        if let Err(error) = joined? {
            nursery.shutdown().await;
            println!("failed: {error}");
        }
    }
    Ok(())
}
