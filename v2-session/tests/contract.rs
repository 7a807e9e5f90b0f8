//! The cases that every step passes. They are written in `course/contract`.

use std::io;

use v2_session::ClientSession;

contract::contract!("v2-session", get);

async fn get(host: &str, port: u16, path: &str) -> io::Result<()> {
    let (stop, _) = tokio::sync::mpsc::unbounded_channel();
    ClientSession::new(host, port)
        .get(path, io::sink(), stop)
        .await
}
