//! From the URL that was typed to the request that was sent.

use std::io::ErrorKind;
use std::net::{Ipv6Addr, SocketAddr, ToSocketAddrs};

use test_server::{Config, Request, Server};

use crate::Step;

/// The request that `server` gets for `url`, in which `PORT` stands for the server's port.
fn sent_to(server: &Server, step: Step, url: &str) -> Request {
    step.run(&[&url.replace("PORT", &server.port().to_string())])
        .succeeds();
    server.requests().pop().unwrap()
}

fn path_sent(step: Step, url: &str) -> String {
    sent_to(&Server::start().unwrap(), step, url).path
}

/// `None` on a machine that lacks the address, as some containers lack `::1`.
fn server_on(addr: SocketAddr) -> Option<Server> {
    let server = Server::with(Config {
        addr,
        ..Config::default()
    });
    assert!(server.is_ok() || addr.is_ipv6(), "{server:?}");
    server
        .inspect_err(|error| println!("skipping {addr}: {error}"))
        .ok()
}

fn refused(step: Step, url: &str, words: &str) {
    let server = Server::start().unwrap();
    let outcome = step.run(&[&url.replace("ADDR", &server.addr().to_string())]);
    assert!(!outcome.fails(2, words).prints("").stderr.contains("secret"));
    assert!(server.requests().is_empty());
}

pub fn host_carries_the_port(step: Step) {
    let server = Server::start().unwrap();
    let request = sent_to(&server, step, "http://127.0.0.1:PORT/");
    assert_eq!(request.method, "GET");
    assert_eq!(request.header("Host").unwrap(), server.addr().to_string());
}

pub fn every_address_of_a_name_is_tried(step: Step) {
    for server in ("localhost", 0)
        .to_socket_addrs()
        .unwrap()
        .filter_map(server_on)
    {
        let request = sent_to(&server, step, "http://localhost:PORT/");
        assert_eq!(
            request.header("Host").unwrap(),
            format!("localhost:{}", server.port())
        );
    }
}

pub fn ipv6_keeps_its_brackets_in_host(step: Step) {
    if let Some(server) = server_on((Ipv6Addr::LOCALHOST, 0).into()) {
        let request = sent_to(&server, step, "http://[::1]:PORT/");
        assert_eq!(
            request.header("Host").unwrap(),
            format!("[::1]:{}", server.port())
        );
    }
}

pub fn http_is_assumed(step: Step) {
    assert_eq!(path_sent(step, "localhost:PORT/x"), "/x");
    assert_eq!(
        path_sent(step, "127.0.0.1:PORT/?to=ftp://x"),
        "/?to=ftp://x"
    );
    assert_eq!(path_sent(step, " HTTP://127.0.0.1:PORT/x "), "/x");
}

pub fn a_missing_path_is_a_slash(step: Step) {
    assert_eq!(path_sent(step, "http://127.0.0.1:PORT"), "/");
    assert_eq!(path_sent(step, "http://127.0.0.1:PORT?x=1"), "/?x=1");
}

pub fn the_fragment_is_not_sent(step: Step) {
    assert_eq!(path_sent(step, "http://127.0.0.1:PORT/a#b"), "/a");
}

pub fn spaces_and_non_ascii_are_percent_encoded(step: Step) {
    let path = path_sent(step, "http://127.0.0.1:PORT/a b/é%20%2f?q=中 x&r[]=100%");
    assert_eq!(path, "/a%20b/%C3%A9%20%2f?q=%E4%B8%AD%20x&r[]=100%");
}

pub fn control_characters_are_refused(step: Step) {
    for url in [
        "http://ADDR/a\r\nX-Added: 1",
        "http://ADDR/\n",
        "http://\tADDR/",
        "ADDR/?\x7f",
    ] {
        refused(step, url, "control character");
    }
}

pub fn the_library_refuses_control_characters(step: Step) {
    let server = Server::start().unwrap();
    (step.get)("127.0.0.1", server.port(), "/").unwrap();
    for (host, path) in [
        ("127.0.0.1", "/a\r\nX-Added: 1"),
        ("127.0.0.1", "/a b"),
        ("127.0.0.1", "/\0"),
        ("127.0.0.1", "no-slash"),
        ("127.0.0.1", ""),
        ("127.0.0.1\r\nX-Added: 1", "/"),
        ("127.0.0.1 ", "/"),
        ("", "/"),
    ] {
        let error = (step.get)(host, server.port(), path).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidInput, "{host:?} {path:?}");
    }
    assert!(server.requests().iter().all(|request| request.path == "/"));
}

pub fn what_is_unsupported_is_named(step: Step) {
    refused(step, "https://ADDR/", "https:// is not supported");
    refused(step, "https:/ADDR/", "https:// is not supported");
    refused(step, "ftp://ADDR/", "ftp:// is not supported");
    refused(step, "http://user:secret@ADDR/", "user:password@");
    refused(step, "http://:secret@ADDR/", "user:password@");
    refused(step, "user@ADDR/", "user:password@");
    refused(step, "http://127.0.0.1:65536/", "port");
    refused(step, "http://127.0.0.1:0/", "port");
    refused(step, "localhost:http", "port");
    refused(step, "/split", "no host");
    refused(step, "", "host");
}
