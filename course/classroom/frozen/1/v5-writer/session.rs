//! A request that is built into the protocol makes that protocol good for one request only. The
//! session knows HTTP, so that the protocol need not, and callers get a plain `get`.

use std::io;
use std::time::Duration;

use crate::reader::Reader;
use crate::request::request_head;
use crate::streams::open_connection;
use crate::wait_for::wait_for;
use crate::writer::{HIGH_WATERMARK, Writer};

/// Makes requests to one server, each on a connection of its own.
#[derive(Clone, Debug)]
pub struct ClientSession {
    host: String,
    port: u16,
    connect_timeout: Duration,
}

impl ClientSession {
    /// `host` is a name or an IP address, without brackets.
    pub fn new(host: &str, port: u16) -> Self {
        Self {
            host: host.to_string(),
            port,
            connect_timeout: Duration::from_secs(30),
        }
    }

    /// Allows connecting to take this long, instead of 30 seconds.
    pub fn connect_timeout(mut self, limit: Duration) -> Self {
        self.connect_timeout = limit;
        self
    }

    /// Asks for `path`, and returns a reader of the response, head and all.
    pub async fn get(&self, path: &str) -> io::Result<Reader> {
        self.request("GET", path, None).await
    }

    /// Sends all of `body` to `path`, and then returns a reader of the response.
    pub async fn post(&self, path: &str, body: &[u8]) -> io::Result<Reader> {
        self.request("POST", path, Some(body)).await
    }

    /// Like [`post`](Self::post), but a PUT.
    pub async fn put(&self, path: &str, body: &[u8]) -> io::Result<Reader> {
        self.request("PUT", path, Some(body)).await
    }

    async fn request(&self, method: &str, path: &str, body: Option<&[u8]>) -> io::Result<Reader> {
        let head = request_head(method, &self.host, self.port, path, body)?;
        let connect = open_connection(&self.host, self.port);
        let (reader, mut writer) = wait_for(self.connect_timeout, connect).await?;
        // A server that refuses a body says why and hangs up. Returning the write error would lose
        // its answer. The reader has both: first the answer, then the error.
        let _ = send(&mut writer, &head, body).await;
        Ok(reader)
    }
}

async fn send(writer: &mut Writer, head: &str, body: Option<&[u8]>) -> io::Result<()> {
    writer.write(head.as_bytes())?;
    let Some(body) = body else { return Ok(()) };
    // One `write` would copy the whole body into the queue.
    for piece in body.chunks(HIGH_WATERMARK) {
        writer.write(piece)?;
        writer.drain().await?;
    }
    // The caller may drop the reader unread, and that must not cut the body short.
    writer.flush().await
}
