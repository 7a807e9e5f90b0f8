//! All the HTTP that this client knows: how to ask, and to have the server close when it is done.

use std::io::{self, ErrorKind};

pub fn request_head(method: &str, host: &str, port: u16, path: &str) -> io::Result<String> {
    // A line break would let the caller's text add headers of its own.
    let is_one_word = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_graphic());
    if !(is_one_word(host) && is_one_word(path) && path.starts_with('/')) {
        let problem = "host and path must be visible ASCII, and the path must start with /";
        return Err(io::Error::new(ErrorKind::InvalidInput, problem));
    }

    let host = match (host.contains(':'), port) {
        (false, 80) => host.to_string(),
        (false, _) => format!("{host}:{port}"),
        // An IPv6 address has colons of its own, so it goes in brackets.
        (true, 80) => format!("[{host}]"),
        (true, _) => format!("[{host}]:{port}"),
    };
    // Without `Connection: close` the server would wait for another request, and send no EOF.
    Ok(format!(
        "{method} {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n"
    ))
}
