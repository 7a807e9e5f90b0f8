//! The cases that every step passes. They are written in `course/contract`.

use std::io;

use v3_waiter::ClientSession;

contract::contract!("v3-waiter", get);

async fn get(host: &str, port: u16, path: &str) -> io::Result<()> {
    ClientSession::new(host, port).get(path, io::sink()).await
}
