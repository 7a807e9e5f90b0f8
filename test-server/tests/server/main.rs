//! The server, as its clients see it.

mod binary;
mod clients;
mod http;

use std::io::{self, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use test_server::Server;

const GET: &str = "GET / HTTP/1.1\r\n\r\n";

fn connect(addr: SocketAddr) -> io::Result<TcpStream> {
    let socket = TcpStream::connect(addr)?;
    socket.set_read_timeout(Some(Duration::from_secs(60)))?;
    socket.set_nodelay(true)?;
    Ok(socket)
}

fn ask_at(addr: SocketAddr, request: &str) -> io::Result<String> {
    let mut socket = connect(addr)?;
    socket.write_all(request.as_bytes())?;
    io::read_to_string(socket)
}

fn ask(request: &str) -> io::Result<String> {
    let server = Server::gated()?;
    server.gate().open();
    ask_at(server.addr(), request)
}
