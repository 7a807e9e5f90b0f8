use std::collections::HashMap;
use std::io;

use tokio::sync::Mutex;

#[derive(Default)]
pub struct Cache {
    pages: Mutex<HashMap<String, String>>,
}

impl Cache {
    pub async fn get<F>(&self, path: &str, fetch: F) -> io::Result<String>
    where
        F: Future<Output = io::Result<String>> + Send,
    {
        let mut pages = self.pages.lock().await;
        if let Some(page) = pages.get(path) {
            return Ok(page.clone());
        }
        let page = fetch.await?;
        pages.insert(path.to_owned(), page.clone());
        Ok(page)
    }
}
