//! A task and then main block for a long time, having told the runtime so.

#[tokio::main(flavor = "multi_thread")]
async fn main() {
    let work = || std::thread::sleep(std::time::Duration::from_millis(1500));
    let _ = tokio::spawn(async move { tokio::task::block_in_place(work) }).await;
    tokio::task::block_in_place(work);
}
