//! The cases that every step passes. They are written in `test-server/src/contract`.

use std::io;

use v5_writer::{ClientSession, Reader};

test_server::contract!("v5-writer", get);
test_server::body_contract!(post, put);

async fn get(host: &str, port: u16, path: &str) -> io::Result<()> {
    ClientSession::new(host, port).get(path).await.map(drop)
}

async fn post(port: u16, path: &str, body: &[u8]) -> io::Result<Reader> {
    ClientSession::new("127.0.0.1", port).post(path, body).await
}

async fn put(port: u16, path: &str, body: &[u8]) -> io::Result<Reader> {
    ClientSession::new("127.0.0.1", port).put(path, body).await
}
