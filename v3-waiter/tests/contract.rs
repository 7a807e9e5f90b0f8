//! The cases that every step passes. They are written in `test-server/src/contract`.

use std::io;

use v3_waiter::ClientSession;

test_server::contract!("v3-waiter", get);

async fn get(host: &str, port: u16, path: &str) -> io::Result<()> {
    ClientSession::new(host, port).get(path, io::sink()).await
}
