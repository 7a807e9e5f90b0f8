//! Task-locals stay behind when `spawn_blocking` moves work to a thread: pass in what it needs.
//! The pool grows to 512 threads (asyncio's to 32 at most), so put a limit on CPU-bound work.

use tokio::task::{JoinError, spawn_blocking};

tokio::task_local! {
    static USER: &'static str;
}

fn blocking() -> &'static str {
    USER.try_with(|user| *user).unwrap_or("nobody")
}

async fn serve() -> Result<(), JoinError> {
    let user = USER.get();
    println!("the task works for {user}");

    let plain = spawn_blocking(blocking).await?;
    println!("spawn_blocking works for {plain}");
    let carried = spawn_blocking(move || USER.sync_scope(user, blocking)).await?;
    println!("spawn_blocking with sync_scope works for {carried}");
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
pub async fn main() -> Result<(), JoinError> {
    USER.scope("student-01", serve()).await
}
