use tokio::sync::Mutex;

pub struct Account {
    pub id: u32,
    pub balance: Mutex<u64>,
}

pub async fn transfer(
    from: &Account,
    to: &Account,
    amount: u64,
    approval: impl Future<Output = ()>,
) -> bool {
    if from.id == to.id {
        return false;
    }
    // Everybody locks the lower id first, so nobody can wait for one who waits for them.
    let (mut source, mut target);
    if from.id < to.id {
        source = from.balance.lock().await;
        target = to.balance.lock().await;
    } else {
        target = to.balance.lock().await;
        source = from.balance.lock().await;
    }
    if *source < amount {
        return false;
    }
    approval.await;
    // No `.await` stands between these two, so a cancellation cannot part them.
    *source -= amount;
    *target += amount;
    true
}
