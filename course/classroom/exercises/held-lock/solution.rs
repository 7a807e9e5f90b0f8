use std::io;
use std::sync::{Mutex, MutexGuard};

use tokio::io::{AsyncWrite, AsyncWriteExt};

pub async fn ship(log: &Mutex<Vec<u8>>, mut socket: impl AsyncWrite + Unpin) -> io::Result<()> {
    // The guard is a temporary, so it is gone at the semicolon, before the `.await`.
    let batch = std::mem::take(&mut *lock(log));
    socket.write_all(&batch).await
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no holder of the lock panics")
}
