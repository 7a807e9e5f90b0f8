//! A request that is built into the protocol makes that protocol good for one request only. The
//! session knows HTTP, so that the protocol need not, and callers get a plain `get`.

use std::io;
use std::time::Duration;

use crate::reader::Reader;
use crate::request::request_head;
use crate::streams::open;
use crate::upload::upload;
use crate::wait_for::wait_for;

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

    /// Sends `body` to `path`, and then returns a reader of the response. It sends all of `body`,
    /// unless the server refuses it or the connection breaks. The reader tells which.
    pub async fn post(&self, path: &str, body: &[u8]) -> io::Result<Reader> {
        self.request("POST", path, Some(body)).await
    }

    /// Like [`post`](Self::post), but a PUT.
    pub async fn put(&self, path: &str, body: &[u8]) -> io::Result<Reader> {
        self.request("PUT", path, Some(body)).await
    }

    async fn request(&self, method: &str, path: &str, body: Option<&[u8]>) -> io::Result<Reader> {
        let head = request_head(method, &self.host, self.port, path, body)?;
        let connect = open(&self.host, self.port, body.is_some());
        let (reader, writer) = wait_for(self.connect_timeout, connect).await?;
        upload(reader, writer, &head, body).await
    }
}
