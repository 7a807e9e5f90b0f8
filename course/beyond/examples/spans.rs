//! Two requests take turns on one thread. A span says which of them each line of the log is from.

use std::io;

use beyond::fetch;
use test_server::Server;
use tracing::{Instrument, info, info_span};
use v6_streams::ClientSession;

#[tokio::main(flavor = "current_thread")]
async fn main() -> io::Result<()> {
    let log = tracing_subscriber::fmt().without_time().with_target(false);
    log.with_ansi(false).init();
    let server = Server::start()?;
    let session = ClientSession::new(&server.host(), server.port());
    let get = |path| measure(&session, path).instrument(info_span!("get", path));
    tokio::try_join!(get("/delay"), get("/"))?;
    Ok(())
}

async fn measure(session: &ClientSession, path: &str) -> io::Result<()> {
    info!("asking");
    let response = fetch(session, path).await?;
    info!(bytes = response.len(), "done");
    Ok(())
}
