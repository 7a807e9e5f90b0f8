//! A request that is built into the protocol makes that protocol good for one request only. The
//! session knows HTTP, so that the protocol need not, and callers get a plain `get`.

use std::io;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::client::ClientProtocol;
use crate::connection::create_connection;
use crate::reader::{Buffer, Feeder, Reader};
use crate::request::request_head;
use crate::wait_for::wait_for;
use crate::waiter::Waiter;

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
        let head = request_head("GET", &self.host, self.port, path)?;
        let (waiter, signal) = Waiter::new();
        let buffer = Arc::new(Mutex::new(Buffer::default()));
        let feeder = Feeder::new(buffer.clone(), signal);
        let connect = create_connection(&self.host, self.port, ClientProtocol { feeder });
        let transport = wait_for(self.connect_timeout, connect).await?;
        transport.write(head.as_bytes());
        Ok(Reader::new(buffer, waiter, transport))
    }
}
