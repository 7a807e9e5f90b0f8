use std::io::{self, Write};

use tokio::sync::mpsc;

use crate::ClientSession;

pub async fn get_all<W>(session: &ClientSession, paths: &[&str], out: W) -> io::Result<()>
where
    W: Write + Clone + Send + 'static,
{
    let (stop, mut stopped) = mpsc::unbounded_channel();
    for path in paths {
        session.get(path, out.clone(), stop.clone()).await?;
    }
    // The channel ends when the last sender is gone, so ours must go too.
    drop(stop);
    let mut outcome = Ok(());
    while let Some(result) = stopped.recv().await {
        outcome = outcome.and(result);
    }
    outcome
}
