//! The cases that every step passes. They are written in `course/contract`.

use std::io;

use v4_reader::ClientSession;

contract::contract!("v4-reader", get);

async fn get(host: &str, port: u16, path: &str) -> io::Result<()> {
    ClientSession::new(host, port).get(path).await.map(drop)
}
