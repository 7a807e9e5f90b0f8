//! A method that holds the lock calls another that takes it.

use tokio::sync::Mutex;

struct Cache(Mutex<Vec<u32>>);

impl Cache {
    async fn len(&self) -> usize {
        self.0.lock().await.len() // waits: a lock, held by main itself
    }

    async fn add(&self, value: u32) {
        let mut values = self.0.lock().await;
        let count = self.len().await; // waits
        values.insert(count, value);
    }
}

#[tokio::main]
async fn main() {
    Cache(Mutex::default()).add(7).await; // waits
}
