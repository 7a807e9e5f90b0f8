//! What RFC 9110 and RFC 9112 ask of a server.

use std::io::{self, Read, Write};
use std::process::Command;

use test_server::{HELLO, SCENARIOS, Server};

use crate::{ask, connect};

/// The paths of the scenarios that end in a whole response and a close, and one that is refused.
fn closing_paths() -> impl Iterator<Item = String> {
    let others = [
        "keep-alive",
        "linger",
        "truncated",
        "reset",
        "empty",
        "silent",
    ];
    let names = SCENARIOS.iter().map(|(name, _)| *name);
    let names = names.filter(move |name| !others.contains(name));
    let paths = names.chain(["", "nowhere"]);
    paths.map(|name| format!("/{}", name.replace('N', "100")))
}

fn post(headers: &str) -> String {
    format!("POST /echo HTTP/1.1\r\n{headers}\r\n\r\n")
}

#[test]
fn every_last_response_says_that_it_is_the_last() -> io::Result<()> {
    let server = Server::gated()?;
    server.gate().open();
    for path in closing_paths().chain(["/linger".into(), "/truncated".into()]) {
        let mut socket = connect(server.addr())?;
        write!(socket, "GET {path} HTTP/1.1\r\n\r\n")?;
        socket.shutdown(std::net::Shutdown::Write)?;
        let mut response = Vec::new();
        socket.read_to_end(&mut response)?;
        let response = String::from_utf8_lossy(&response);
        assert!(response.contains("\r\nConnection: close\r\n\r\n"), "{path}");
    }
    Ok(())
}

#[test]
fn keep_alive_serves_until_the_client_wants_no_more() -> io::Result<()> {
    let expected = HELLO.replace("Connection: close\r\n", "") + HELLO;
    for last in [
        "HTTP/1.1\r\nConnection: Close",
        "HTTP/1.1\r\nConnection: TE, close",
        "HTTP/1.1\r\nConnection: TE\r\nconnection: close",
        "HTTP/1.0",
        "HTTP/1.0\r\nConnection: keep-alive",
    ] {
        let first = "POST /keep-alive HTTP/1.1\r\nContent-Length: 2\r\n\r\nhi";
        let both = format!("{first}GET /keep-alive {last}\r\n\r\n");
        assert_eq!(ask(&both)?, expected, "{last}");
    }
    Ok(())
}

#[test]
fn a_client_that_expects_100_gets_it_before_it_sends_its_body() -> io::Result<()> {
    const CONTINUE: &[u8] = b"HTTP/1.1 100 Continue\r\n\r\n";
    let server = Server::start()?;
    for (path, body) in [
        ("/echo", "hi"),
        ("/slow-reader", "2 bytes"),
        ("/", "Hello, World!"),
    ] {
        let mut socket = connect(server.addr())?;
        let headers = "Expect: 100-Continue\r\nContent-Length: 2";
        write!(socket, "PUT {path} HTTP/1.1\r\n{headers}\r\n\r\n")?;
        let mut interim = [0; CONTINUE.len()];
        socket.read_exact(&mut interim)?;
        assert_eq!(interim, CONTINUE);
        socket.write_all(b"hi")?;
        assert!(io::read_to_string(socket)?.ends_with(&format!("\r\n\r\n{body}")));
    }
    Ok(())
}

#[test]
fn http_1_0_gets_neither_chunks_nor_a_1xx() -> io::Result<()> {
    let headers = "Expect: 100-continue\r\nContent-Length: 2";
    assert_eq!(
        ask(&format!("POST /chunked HTTP/1.0\r\n{headers}\r\n\r\nhi"))?,
        "HTTP/1.1 200 OK\r\nConnection: close\r\n\r\nHello, World!"
    );
    Ok(())
}

#[test]
fn a_repeated_length_is_one_length() -> io::Result<()> {
    let request = post("Content-Length: 2, 2\r\nContent-Length: 02") + "hi!";
    assert!(ask(&request)?.ends_with("\r\n\r\nhi"));
    Ok(())
}

#[test]
fn a_whole_url_stands_for_its_path() -> io::Result<()> {
    for url in [
        "http://a",
        "http://a?b/c",
        "HTTP://[::1]:80/split",
        "/?http://a/b",
    ] {
        assert_eq!(ask(&format!("GET {url} HTTP/1.1\r\n\r\n"))?, HELLO, "{url}");
    }
    Ok(())
}

#[test]
fn bad_requests_are_refused_without_waiting_for_a_body() -> io::Result<()> {
    let long = "x".repeat(100_000);
    for (request, status) in [
        ("\u{16}\u{3}\u{1}".into(), 400),
        ("hello\n".into(), 400),
        (post("Host: a\r\nHost: a"), 400),
        (post("Host: a b"), 400),
        (post("X: folded\r\n over"), 400),
        (post("Content-Length : 1"), 400),
        (post("Content-Length: many"), 400),
        (post("Content-Length:"), 400),
        (post("Content-Length: +1"), 400),
        (post("Content-Length: -1"), 400),
        (post("Content-Length: 1, 2"), 400),
        (post("Content-Length: 1\r\nContent-Length: 2"), 400),
        (post("Content-Length: 18446744073709551616"), 400),
        (post("Content-Length: 1\r\nTransfer-Encoding: chunked"), 400),
        (post("Transfer-Encoding: chunked, gzip"), 400),
        (
            post("Transfer-Encoding: chunked").replace("1.1", "1.0"),
            400,
        ),
        ("GET /nowhere HTTP/1.1\r\n\r\n".into(), 404),
        ("GET /../Cargo.toml HTTP/1.1\r\n\r\n".into(), 404),
        (post("Transfer-Encoding: chunked"), 411),
        (post("Content-Length: 999999999999"), 413),
        (
            post("Content-Length: 999999999999\r\nExpect: 100-continue"),
            413,
        ),
        (format!("GET /{long}"), 414),
        (post("Content-Length: 1\r\nExpect: miracles"), 417),
        (format!("GET / HTTP/1.1\r\nX: {long}"), 431),
        (post(&"X: 1\r\n".repeat(2000)), 431),
        ("CONNECT a:80 HTTP/1.1\r\n\r\n".into(), 501),
    ] {
        let response = ask(&request)?;
        let is_refusal = response.starts_with(&format!("HTTP/1.1 {status} "))
            && response.contains("\r\nConnection: close\r\n");
        assert!(is_refusal, "{request:.100} got {response}");
    }
    Ok(())
}

#[test]
fn head_gets_no_body() -> io::Result<()> {
    for path in [
        "/",
        "/chunked",
        "/half-line",
        "/bytes/100",
        "/nowhere",
        "/a b",
    ] {
        let whole = ask(&format!("GET {path} HTTP/1.1\r\n\r\n"))?;
        let head = whole.split_inclusive("\r\n\r\n").next();
        assert_eq!(Some(&*ask(&format!("HEAD {path} HTTP/1.1\r\n\r\n"))?), head);
    }
    Ok(())
}

#[test]
#[ignore = "needs python3"]
fn pythons_client_reuses_its_connection_across_the_scenarios() -> io::Result<()> {
    let program = r#"
import http.client, sys
client = http.client.HTTPConnection(sys.argv[1], timeout=60)
for path in sys.argv[2:]:
    for path in [path, "/keep-alive", "/keep-alive", path]:
        client.request("POST", path, b"hi")
        response = client.getresponse()
        assert response.read() and response.status == (404 if path == "/nowhere" else 200)
        assert (client.sock is not None) == (path == "/keep-alive"), path
"#;
    let server = Server::gated()?;
    server.gate().open();
    let mut python = Command::new("python3");
    python.args(["-c", program, &server.addr().to_string(), "/linger"]);
    assert!(python.args(closing_paths()).status()?.success());
    Ok(())
}
