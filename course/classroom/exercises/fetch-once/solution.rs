use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Mutex};

/// Locked for as long as its page is being fetched. tokio's `OnceCell` is this, ready made.
type Slot = Arc<tokio::sync::Mutex<Option<String>>>;

#[derive(Default)]
pub struct Cache {
    slots: Mutex<HashMap<String, Slot>>,
}

impl Cache {
    pub async fn get<F>(&self, path: &str, fetch: F) -> io::Result<String>
    where
        F: Future<Output = io::Result<String>> + Send,
    {
        let slot = self.slot(path);
        let mut page = slot.lock().await;
        match &*page {
            Some(page) => Ok(page.clone()),
            None => Ok(page.insert(fetch.await?).clone()),
        }
    }

    fn slot(&self, path: &str) -> Slot {
        let mut slots = self.slots.lock().expect("no holder panics");
        slots.entry(path.to_owned()).or_default().clone()
    }
}
