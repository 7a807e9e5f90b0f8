use tokio::task::JoinHandle;

/// Like v6's `ClientSession`, it is cheap to clone.
pub trait Session: Clone + Send + Sync + 'static {
    fn get(&self, path: &str) -> impl Future<Output = String> + Send;
}

pub fn prefetch(session: &impl Session, paths: &[&str]) -> Vec<JoinHandle<String>> {
    let mut handles = Vec::new();
    for &path in paths {
        let (session, path) = (session.clone(), path.to_owned());
        handles.push(tokio::spawn(async move { session.get(&path).await }));
    }
    handles
}
