//! `sleep` fixes its deadline when it is called, not when it is awaited. The clock gives an opaque
//! `Instant`: you can compare or subtract two, but there is no number inside to read.

use tokio::time::{Duration, Instant, sleep};

const NAP: Duration = Duration::from_millis(100);

#[tokio::main(flavor = "current_thread")]
pub async fn main() {
    let nap = sleep(NAP);
    sleep(NAP).await;

    let (awaited_at, deadline) = (Instant::now(), nap.deadline());
    nap.await;
    if deadline > awaited_at {
        println!("the nap began when it was awaited");
    } else {
        println!("the nap was over before it was awaited");
    }
}
