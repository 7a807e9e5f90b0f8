//! The scenarios, and clients that are slow or rude.

use std::io::{self, Read, Write};
use std::net::Shutdown;
use std::time::Duration;

use test_server::{Config, HELLO, SCENARIOS, Scenario, Server};

use crate::{GET, ask, ask_at, connect};

#[test]
fn every_listed_scenario_exists() {
    for (name, _) in SCENARIOS {
        assert!(
            Scenario::find(&format!("/{}", name.replace('N', "1"))).is_some(),
            "{name}"
        );
    }
}

#[test]
fn pauses_change_no_byte() -> io::Result<()> {
    for path in ["/", "/?x=1", "/split", "/drip", "/half-line", "/delay"] {
        assert_eq!(
            ask(&format!("GET {path} HTTP/1.1\r\n\r\n"))?,
            HELLO,
            "{path}"
        );
    }
    Ok(())
}

#[test]
fn a_dribbled_request_is_answered_and_recorded() -> io::Result<()> {
    let server = Server::start()?;
    let mut socket = connect(server.addr())?;
    for byte in "PUT /echo HTTP/1.1\r\ncontent-length: 2\r\n\r\nhi".bytes() {
        socket.write_all(&[byte])?;
    }
    assert!(io::read_to_string(socket)?.ends_with("\r\n\r\nhi"));
    let request = &server.requests()[0];
    assert_eq!((&*request.method, &*request.path), ("PUT", "/echo"));
    assert_eq!(request.header("Content-Length"), Some("2"));
    Ok(())
}

#[test]
fn kilobytes_of_headers_and_unread_input_cause_no_reset() -> io::Result<()> {
    let headers = "X-Filler: 0123456789012345678901234567890123456789\r\n".repeat(1000);
    assert_eq!(
        ask(&format!(
            "GET / HTTP/1.1\r\n{headers}\r\n{headers}{headers}"
        ))?,
        HELLO
    );
    Ok(())
}

#[test]
fn a_half_closed_client_is_answered() -> io::Result<()> {
    let server = Server::start()?;
    let mut socket = connect(server.addr())?;
    socket.write_all(GET.as_bytes())?;
    socket.shutdown(Shutdown::Write)?;
    assert_eq!(io::read_to_string(socket)?, HELLO);
    Ok(())
}

#[test]
fn a_silent_client_holds_nobody_up() -> io::Result<()> {
    let server = Server::with(Config {
        idle: Duration::MAX,
        ..Config::default()
    })?;
    let _silent = connect(server.addr())?;
    assert_eq!(ask_at(server.addr(), GET)?, HELLO);
    Ok(())
}

#[test]
fn a_silent_client_is_closed_after_the_idle_time() -> io::Result<()> {
    let server = Server::with(Config {
        idle: Duration::from_millis(10),
        ..Config::default()
    })?;
    assert_eq!(ask_at(server.addr(), "")?, "");
    Ok(())
}

#[test]
fn slow_reader_counts_the_body() -> io::Result<()> {
    let head = "POST /slow-reader HTTP/1.1\r\nContent-Length: 600000\r\n\r\n";
    assert!(ask(&format!("{head}{}", "x".repeat(600_000)))?.ends_with("\r\n600000 bytes"));
    Ok(())
}

#[test]
fn dropping_the_server_closes_its_connections() -> io::Result<()> {
    let server = Server::start()?;
    let mut socket = connect(server.addr())?;
    socket.write_all(b"GET /linger HTTP/1.1\r\n\r\n")?;
    socket.read_exact(&mut [0; HELLO.len()])?;
    drop(server);
    assert_eq!(socket.read(&mut [0])?, 0);
    Ok(())
}
