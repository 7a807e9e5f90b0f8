//! A `Mutex` holds the data, and is unlocked when its guard is dropped. Use tokio's only if the
//! guard must live across an `.await`, as here. Otherwise std's is the one.

use tokio::sync::Mutex;
use tokio::task::yield_now;

async fn withdraw(account: &Mutex<u32>, name: &str, amount: u32) {
    let mut balance = account.lock().await;
    if *balance < amount {
        println!("{name} is refused");
        return;
    }
    yield_now().await;
    *balance -= amount;
    println!("{name} takes {amount}");
}

#[tokio::main(flavor = "current_thread")]
pub async fn main() {
    let account = Mutex::new(100);
    tokio::join!(biased; withdraw(&account, "first", 70), withdraw(&account, "second", 70));
    println!("{} is left", account.into_inner());
}
