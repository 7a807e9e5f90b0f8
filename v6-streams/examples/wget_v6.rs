//! Fetches several URLs at once, on one thread, and prints each line of each head behind its host.
//! While one fetch waits the others run, so all of them take as long as the slowest.

use std::io;
use std::process::ExitCode;

use launcher::Target;
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt};
use tokio::runtime::Builder;
use tokio::task::JoinSet;
use tokio::time::timeout;
use v6_streams::ClientSession;

const MAX_LINE: u64 = 1024 * 1024;

fn main() -> ExitCode {
    launcher::wget(fetch_all)
}

fn fetch_all(targets: Vec<Target>) -> io::Result<Vec<(Target, io::Result<()>)>> {
    let runtime = Builder::new_current_thread().enable_all().build()?;
    let results = runtime.block_on(async {
        let mut tasks = JoinSet::new();
        for target in targets {
            // Each task returns its own result. One `?` out here would abort all the others.
            tasks.spawn(async move {
                let result = timeout(target.timeout, print_head(&target)).await;
                let result = result.unwrap_or_else(|elapsed| Err(elapsed.into()));
                (target, result)
            });
        }
        tasks.join_all().await
    });
    // A timeout cannot stop a slow DNS look-up, and dropping the runtime would wait for it.
    runtime.shutdown_background();
    Ok(results)
}

async fn print_head(target: &Target) -> io::Result<()> {
    let session = ClientSession::new(&target.host, target.port).connect_timeout(target.timeout);
    let mut reader = session.get(&target.path).await?;
    loop {
        let mut line = next_line(&mut reader).await?;
        let status = launcher::status(&line)?;
        while !line.is_empty() {
            launcher::print_line(&format!("{target} > {line}"));
            line = next_line(&mut reader).await?;
        }
        // After a 1xx head, such as 103 Early Hints, the real one is still to come.
        if status >= 200 {
            return Ok(());
        }
    }
}

async fn next_line(reader: impl AsyncBufRead + Unpin) -> io::Result<String> {
    let mut line = Vec::new();
    let mut limited = reader.take(MAX_LINE);
    limited.read_until(b'\n', &mut line).await?;
    if limited.limit() == 0 && !line.ends_with(b"\n") {
        return Err(io::Error::other("a line passed the limit of 1 MiB"));
    }
    // At EOF every read returns at once. Waiting for the blank line would spin for ever.
    if !line.ends_with(b"\n") {
        return Err(io::Error::other("the connection closed inside the head"));
    }
    let line = String::from_utf8_lossy(&line);
    Ok(line.trim_end_matches(['\r', '\n']).into())
}
