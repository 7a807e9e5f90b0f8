//! The fix for `full_channels`. One task owns a cache of pages, and others send it requests. Each
//! request brings a place for its reply, so the actor never waits for a caller.

use std::collections::HashMap;
use std::io;

use beyond::fetch;
use test_server::Server;
use tokio::sync::{mpsc, oneshot};
use v6_streams::ClientSession;

struct Request {
    path: String,
    reply: oneshot::Sender<io::Result<String>>,
}

/// What callers hold. Clones talk to the same actor.
#[derive(Clone)]
struct Cache(mpsc::Sender<Request>);

impl Cache {
    async fn get(&self, path: &str) -> io::Result<String> {
        let (reply, answer) = oneshot::channel();
        let path = path.to_owned();
        let gone = || io::Error::other("the cache has stopped");
        let sent = self.0.send(Request { path, reply }).await;
        sent.map_err(|_| gone())?;
        answer.await.map_err(|_| gone())?
    }
}

/// The actor. Nobody else can reach `pages`, so it needs no lock. It ends with the last `Cache`.
async fn keep_pages(session: ClientSession, mut requests: mpsc::Receiver<Request>) {
    let mut pages = HashMap::new();
    while let Some(Request { path, reply }) = requests.recv().await {
        let page = match pages.get(&path) {
            Some(page) => Ok(String::clone(page)),
            None => fetch(&session, &path).await,
        };
        if let Ok(page) = &page {
            pages.entry(path).or_insert_with(|| page.clone());
        }
        // An error means that the caller has stopped waiting, which is no reason for us to stop.
        let _ = reply.send(page);
    }
}

#[lens::watch]
#[tokio::main(flavor = "current_thread")]
async fn main() -> io::Result<()> {
    let server = Server::start()?;
    let session = ClientSession::new(&server.host(), server.port());
    let (sender, requests) = mpsc::channel(1);
    let actor = tokio::spawn(keep_pages(session, requests));

    let cache = Cache(sender);
    let get = || cache.get("/");
    let pages = tokio::try_join!(get(), get(), get(), get())?;
    for page in <[String; 4]>::from(pages) {
        println!("a page of {} bytes", page.len());
    }
    println!("requests to the server: {}", server.requests().len());

    drop(cache);
    Ok(actor.await?)
}
