//! There are no callbacks to schedule, only tasks that sleep first, and tasks that are due together
//! run in no promised order. Where order matters, await the one that must come before.

use tokio::task::JoinError;
use tokio::time::{Duration, Instant, sleep, sleep_until};

#[tokio::main(flavor = "current_thread")]
pub async fn main() -> Result<(), JoinError> {
    let soon = tokio::spawn(async { println!("soon") });
    let later = tokio::spawn(async {
        sleep(Duration::from_millis(10)).await;
        soon.await.map(|()| println!("later"))
    });
    let deadline = Instant::now() + Duration::from_millis(20);
    let at = tokio::spawn(async move {
        sleep_until(deadline).await;
        later.await?.map(|()| println!("at the deadline"))
    });
    println!("all three are scheduled");

    at.await?
}
