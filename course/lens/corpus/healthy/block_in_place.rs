//! A task blocks for a long time, having told the runtime so.

#[tokio::main(flavor = "multi_thread")]
async fn main() {
    let work = || std::thread::sleep(std::time::Duration::from_secs(2));
    let _ = tokio::spawn(async move { tokio::task::block_in_place(work) }).await;
}
