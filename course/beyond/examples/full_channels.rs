//! A broken draft. A worker takes paths from one bounded channel, and puts pages into another.
//! With three paths it works. Predict: how many pages arrive with four?

use std::io;
use std::process::ExitCode;

use beyond::fetch;
use launcher::{Output, Server, traced};
use tokio::runtime::Builder;
use tokio::sync::mpsc;
use v6_streams::ClientSession;

const WHY: &str = "\
Main waits for room among the paths, and the worker for room among the pages. Neither will read.
Give each request a `oneshot` for its reply: see course/beyond/examples/actor.rs.";

fn main() -> ExitCode {
    launcher::draft(WHY, |server: &Server, _: Output| {
        let runtime = Builder::new_current_thread().enable_all().build()?;
        let session = ClientSession::new(&server.host(), server.port());
        runtime.block_on(traced(fetch_pages(session, &["/", "/", "/", "/"])))
    })
}

async fn fetch_pages(session: ClientSession, wanted: &[&'static str]) -> io::Result<()> {
    let (to_worker, mut paths) = mpsc::channel(1);
    let (to_main, mut pages) = mpsc::channel(1);
    let worker = tokio::spawn(async move {
        while let Some(path) = paths.recv().await {
            let page = fetch(&session, path).await;
            if to_main.send(page).await.is_err() {
                break;
            }
        }
    });

    for &path in wanted {
        to_worker.send(path).await.map_err(io::Error::other)?;
    }
    drop(to_worker);
    while let Some(page) = pages.recv().await {
        println!("a page of {} bytes", page?.len());
    }
    Ok(worker.await?)
}
