//! The future in `block_on` is not a task, and has no id. tokio counts its tasks but cannot list
//! them: to reach yours again, keep them in a `JoinSet`.

use tokio::runtime::Handle;
use tokio::task::{self, JoinError, JoinSet};
use tokio::time::{Duration, sleep};

async fn introduce(name: &str) {
    match task::try_id() {
        Some(_) => println!("{name} is a task"),
        None => println!("{name} is not a task"),
    }
}

#[tokio::main(flavor = "current_thread")]
pub async fn main() -> Result<(), JoinError> {
    introduce("main").await;
    tokio::spawn(introduce("the child")).await?;

    let sleepers: JoinSet<()> = (0..2).map(|_| sleep(Duration::from_secs(3600))).collect();
    // Exact on one thread. With workers, the count may lag behind.
    let alive = Handle::current().metrics().num_alive_tasks();
    println!("{} sleepers, {alive} tasks alive", sleepers.len());
    Ok(())
}
