//! The cases that every step passes. They are written in `test-server/src/contract`.

use std::io;

use v4_reader::ClientSession;

test_server::contract!("v4-reader", get);

async fn get(host: &str, port: u16, path: &str) -> io::Result<()> {
    ClientSession::new(host, port).get(path).await.map(drop)
}
