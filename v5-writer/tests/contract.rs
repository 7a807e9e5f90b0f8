//! The cases that every step passes. They are written in `course/contract`.

use std::io;

use v5_writer::{ClientSession, Reader};

contract::contract!("v5-writer", get);
contract::body_contract!(post, put);

async fn get(host: &str, port: u16, path: &str) -> io::Result<()> {
    ClientSession::new(host, port).get(path).await.map(drop)
}

async fn post(port: u16, path: &str, body: &[u8]) -> io::Result<Reader> {
    ClientSession::new("127.0.0.1", port).post(path, body).await
}

async fn put(port: u16, path: &str, body: &[u8]) -> io::Result<Reader> {
    ClientSession::new("127.0.0.1", port).put(path, body).await
}
