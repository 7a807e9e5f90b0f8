use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use futures::future::BoxFuture;
use tokio::sync::Semaphore;
use tokio::task::JoinSet;

pub trait Site: Send + Sync + 'static {
    /// One request. It gives the pages that `page` links to.
    fn links(&self, page: u32) -> impl Future<Output = Vec<u32>> + Send;
}

struct Crawler<S> {
    site: S,
    places: Semaphore,
    seen: Mutex<HashSet<u32>>,
}

impl<S: Site> Crawler<S> {
    fn is_new(&self, page: u32) -> bool {
        self.seen.lock().expect("no holder panics").insert(page)
    }

    // A future that holds one of its own kind has to be boxed.
    fn visit(self: Arc<Self>, page: u32) -> BoxFuture<'static, usize> {
        Box::pin(async move {
            let place = self.places.acquire().await;
            let links = self.site.links(page).await;
            // The pages that we are about to wait for need places too.
            drop(place);
            let mut visits = JoinSet::new();
            for link in links {
                if self.is_new(link) {
                    visits.spawn(self.clone().visit(link));
                }
            }
            1 + visits.join_all().await.into_iter().sum::<usize>()
        })
    }
}

pub async fn crawl(site: impl Site, limit: usize) -> usize {
    let crawler = Crawler {
        site,
        places: Semaphore::new(limit),
        seen: Mutex::new(HashSet::from([0])),
    };
    Arc::new(crawler).visit(0).await
}
