//! A broken draft. It checks two pages, each in a task, and counts those that are down. The second
//! page's server closes without a byte. Predict: how many are down?

use std::io;
use std::process::ExitCode;

use beyond::fetch;
use launcher::{Output, Server, traced};
use tokio::runtime::Builder;
use tokio::sync::mpsc;
use v6_streams::ClientSession;

const WHY: &str = "\
A panic ends only its own task, and is kept for whoever awaits the task's handle. Nobody did.
Keep the handles, in a `JoinSet`: see course/beyond/examples/join_set.rs.";

const PATHS: [&str; 2] = ["/", "/empty"];

fn main() -> ExitCode {
    launcher::draft(WHY, |server: &Server, _: Output| {
        let runtime = Builder::new_current_thread().enable_all().build()?;
        let session = ClientSession::new(&server.host(), server.port());
        let down = runtime.block_on(traced(count_down(session)));
        println!("{down} of {} pages are down", PATHS.len());
        match down {
            0 => Err(io::Error::other("/empty is down, and was not counted")),
            _ => Ok(()),
        }
    })
}

async fn count_down(session: ClientSession) -> usize {
    let (report, mut reports) = mpsc::channel(PATHS.len());
    for path in PATHS {
        let (session, report) = (session.clone(), report.clone());
        tokio::spawn(async move { report.send(is_up(&session, path).await).await });
    }
    drop(report);

    let mut down = 0;
    while let Some(is_up) = reports.recv().await {
        down += usize::from(!is_up);
    }
    down
}

async fn is_up(session: &ClientSession, path: &str) -> bool {
    match fetch(session, path).await {
        // A response begins like this: HTTP/1.1 200 OK
        Ok(response) => &response[9..12] == "200",
        Err(_) => false,
    }
}
