use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use tokio::sync::mpsc;
use tokio::task::JoinSet;

pub trait Disk: Send + 'static {
    fn save(&mut self, page: String) -> impl Future<Output = ()> + Send;
}

/// What the downloads share.
struct Job {
    bytes: AtomicUsize,
    outbox: Outbox,
}

struct Outbox(mpsc::Sender<String>);

impl Job {
    async fn fetch(self: Arc<Self>, download: impl Future<Output = String>) {
        let page = download.await;
        self.bytes.fetch_add(page.len(), SeqCst);
        self.outbox.0.send(page).await.expect("the writer is there");
    }
}

async fn write_pages(mut pages: mpsc::Receiver<String>, mut disk: impl Disk) {
    while let Some(page) = pages.recv().await {
        disk.save(page).await;
    }
}

pub async fn archive<F>(downloads: Vec<F>, disk: impl Disk) -> usize
where
    F: Future<Output = String> + Send + 'static,
{
    let (sender, pages) = mpsc::channel(2);
    let writer = tokio::spawn(write_pages(pages, disk));
    let job = Arc::new(Job {
        bytes: AtomicUsize::new(0),
        outbox: Outbox(sender),
    });
    let mut tasks = JoinSet::new();
    for download in downloads {
        tasks.spawn(job.clone().fetch(download));
    }
    tasks.join_all().await;
    let bytes = job.bytes.load(SeqCst);
    // The last sender is in here, and the writer goes on until it is gone.
    drop(job);
    writer.await.expect("the writer does not panic");
    bytes
}
