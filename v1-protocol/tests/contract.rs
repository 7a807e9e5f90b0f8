//! The cases that every step passes. They are written in `course/contract`.

use std::io;

use v1_protocol::{ClientProtocol, create_connection};

contract::contract!("v1-protocol", get);

async fn get(host: &str, port: u16, path: &str) -> io::Result<()> {
    let (stop, _) = tokio::sync::mpsc::unbounded_channel();
    let protocol = ClientProtocol::new(host, port, path, io::sink(), stop)?;
    create_connection(host, port, protocol).await.map(drop)
}
