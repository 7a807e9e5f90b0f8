//! Main has returned, and the runtime waits for a blocking job that never ends.

#[tokio::main]
async fn main() {
    let (started, has_started) = tokio::sync::oneshot::channel();
    tokio::task::spawn_blocking(|| {
        let _ = started.send(());
        loop {
            std::thread::park();
        }
    });
    let _ = has_started.await;
}
// says: a runtime that is dropped waits
