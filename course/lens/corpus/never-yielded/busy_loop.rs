//! A task waits for a message in a loop that has no `.await`.

#[tokio::main]
async fn main() {
    let (_sender, mut receiver) = tokio::sync::mpsc::channel::<()>(1);
    let task = tokio::spawn(async move {
        while receiver.try_recv().is_err() {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
    });
    task.await.unwrap(); // waits: another task
}
