//! The fix for `lost_panic`. A `JoinSet` keeps the handles, so every task's end is heard of. The
//! bug in `is_up` is still there, to show what becomes of it.

use std::collections::HashMap;
use std::io;

use beyond::fetch;
use test_server::Server;
use tokio::task::JoinSet;
use v6_streams::ClientSession;

const PATHS: [&str; 2] = ["/", "/empty"];

#[lens::watch]
#[tokio::main(flavor = "current_thread")]
async fn main() -> io::Result<()> {
    let server = Server::start()?;
    let down = count_down(ClientSession::new(&server.host(), server.port())).await;
    println!("{down} of {} pages are down", PATHS.len());
    Ok(())
}

async fn count_down(session: ClientSession) -> usize {
    let (mut tasks, mut paths) = (JoinSet::new(), HashMap::new());
    for path in PATHS {
        let session = session.clone();
        let task = tasks.spawn(async move { is_up(&session, path).await });
        // A task that panics returns nothing, not even its path. Its error has only its id.
        paths.insert(task.id(), path);
    }

    let mut down = 0;
    while let Some(ended) = tasks.join_next().await {
        match ended {
            Ok(is_up) => down += usize::from(!is_up),
            Err(error) => {
                println!("the check of {} panicked", paths[&error.id()]);
                down += 1;
            }
        }
    }
    down
}

async fn is_up(session: &ClientSession, path: &str) -> bool {
    match fetch(session, path).await {
        Ok(response) => &response[9..12] == "200",
        Err(_) => false,
    }
}
