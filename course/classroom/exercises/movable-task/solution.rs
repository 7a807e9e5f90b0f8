use std::io;
use std::sync::{Arc, Mutex};

use tokio::task::JoinHandle;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stats {
    pub started: usize,
    pub bytes: usize,
}

pub fn start<F>(download: F, stats: Arc<Mutex<Stats>>) -> JoinHandle<io::Result<String>>
where
    F: Future<Output = io::Result<String>> + Send + 'static,
{
    tokio::spawn(async move { count(download, &stats).await })
}

async fn count(
    download: impl Future<Output = io::Result<String>>,
    stats: &Mutex<Stats>,
) -> io::Result<String> {
    // Each guard is a temporary, and is gone at the end of its statement.
    stats.lock().expect("no holder panics").started += 1;
    let page = download.await?;
    stats.lock().expect("no holder panics").bytes += page.len();
    Ok(page)
}
