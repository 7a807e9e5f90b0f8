use std::time::Duration;

use tokio::time::sleep;

pub async fn with_heartbeat<F: Future>(download: impl Fn() -> F, beat: impl Fn()) -> F::Output {
    // Made once, and only lent to `select!`, which drops the loan and not the download.
    let mut download = std::pin::pin!(download());
    loop {
        tokio::select! {
            result = &mut download => return result,
            () = sleep(Duration::from_secs(1)) => beat(),
        }
    }
}
