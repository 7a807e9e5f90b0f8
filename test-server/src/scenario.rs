//! The answers that a path can ask for.

use std::time::Duration;

use crate::script::Act;

/// The whole response to `GET /`.
pub const HELLO: &str =
    "HTTP/1.1 200 OK\r\nContent-Length: 13\r\nConnection: close\r\n\r\nHello, World!";

const GREETING: &str = "Hello, World!";

/// Each scenario's name, which is its path without the slash, and what it does.
pub const SCENARIOS: &[(&str, &str)] = &[
    ("split", "head, a pause, body, a pause, close"),
    ("drip", "the body one byte at a time"),
    ("half-line", "a pause in the middle of the status line"),
    ("delay", "half a second of silence, then the response"),
    (
        "keep-alive",
        "stays open unless the request asks it to close",
    ),
    ("linger", "stays open whatever the request asks"),
    ("chunked", "the body in chunks, with no Content-Length"),
    ("binary", "a body of all 256 byte values"),
    ("bytes/N", "a body of N bytes"),
    ("echo", "reads the request's body, then sends it back"),
    (
        "slow-reader",
        "reads the request's body slowly, then says its size",
    ),
    ("truncated", "closes in the middle of the body"),
    ("reset", "resets the connection in the middle of the body"),
    ("empty", "closes without a byte"),
    ("silent", "never answers"),
];

/// [`SCENARIOS`] as the lines of a `--help` text.
pub fn scenario_help() -> String {
    let line = |(name, about): &(&str, &str)| format!("\n  {name:<13}{about}");
    format!(
        "Scenarios:{}",
        SCENARIOS.iter().map(line).collect::<String>()
    )
}

/// How the server answers one path.
#[derive(Debug)]
pub struct Scenario(pub(crate) Plan);

#[derive(Debug)]
pub(crate) enum Plan {
    Play(Vec<Act>),
    KeepAlive,
    Chunked,
    Echo,
    SlowReader,
}

impl Scenario {
    /// Looks up a path such as `/split` or `/bytes/100`. A query makes no difference.
    pub fn find(path: &str) -> Option<Self> {
        let name = path.split('?').next()?.strip_prefix('/')?;
        Some(Self(match name {
            "keep-alive" => Plan::KeepAlive,
            "chunked" => Plan::Chunked,
            "echo" => Plan::Echo,
            "slow-reader" => Plan::SlowReader,
            _ => Plan::Play(script(name)?),
        }))
    }
}

fn script(name: &str) -> Option<Vec<Act>> {
    let ok = || head("200 OK", GREETING.len() as u64);
    let body = || Act::send(GREETING);
    let pause = |ms| Act::Pause(Duration::from_millis(ms));
    Some(match name {
        "" => hello(),
        "split" => vec![ok(), Act::PAUSE, body(), Act::PAUSE],
        "drip" => {
            let drops = GREETING.bytes().flat_map(|b| [pause(50), Act::send([b])]);
            [ok()].into_iter().chain(drops).collect()
        }
        "half-line" => {
            let (half, rest) = HELLO[..HELLO.len() - GREETING.len()].split_at("HTTP/1.1 2".len());
            vec![Act::send(half), Act::PAUSE, Act::send(rest), body()]
        }
        "delay" => vec![pause(500), ok(), body()],
        "linger" => vec![ok(), body(), Act::Hold],
        "binary" => response("200 OK", (0..=u8::MAX).collect::<Vec<_>>()),
        "truncated" => vec![ok(), Act::send("Hello")],
        "reset" => vec![ok(), Act::send("Hello"), Act::PAUSE, Act::Reset],
        "empty" => vec![],
        "silent" => vec![Act::Hold],
        _ => {
            let length = name.strip_prefix("bytes/")?.parse().ok()?;
            vec![head("200 OK", length), Act::Pattern(length)]
        }
    })
}

pub(crate) fn hello() -> Vec<Act> {
    response("200 OK", GREETING)
}

/// The only response without `Connection: close`, for only after this one does the server read on.
pub(crate) fn hello_and_stay() -> Vec<Act> {
    let head = format!(
        "HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n",
        GREETING.len()
    );
    vec![Act::send(head), Act::send(GREETING)]
}

pub(crate) fn hello_in_chunks() -> Vec<Act> {
    vec![
        last_head("200 OK", "Transfer-Encoding: chunked\r\n"),
        Act::send("7\r\nHello, \r\n"),
        Act::send("6\r\nWorld!\r\n"),
        Act::send("0\r\n\r\n"),
    ]
}

/// What HTTP/1.0 has in place of chunks: a body that ends where the connection does.
pub(crate) fn hello_until_close() -> Vec<Act> {
    vec![last_head("200 OK", ""), Act::send(GREETING)]
}

/// Head and body in two writes, as Python's `http.server` sends them.
pub(crate) fn response(status: &str, body: impl Into<Vec<u8>>) -> Vec<Act> {
    let body = body.into();
    vec![head(status, body.len() as u64), Act::Send(body)]
}

/// A response whose body repeats its status.
pub(crate) fn refusal(status: &str) -> Vec<Act> {
    response(status, format!("{status}\n"))
}

fn head(status: &str, length: u64) -> Act {
    last_head(status, &format!("Content-Length: {length}\r\n"))
}

/// Unless it is told of the close, an HTTP/1.1 client sends its next request on this connection.
fn last_head(status: &str, framing: &str) -> Act {
    Act::send(format!(
        "HTTP/1.1 {status}\r\n{framing}Connection: close\r\n\r\n"
    ))
}
