//! A request that is built into the protocol makes that protocol good for one request only. The
//! session knows HTTP, so that the protocol need not, and callers get a plain `get`.

use std::io::{self, Write};
use std::time::Duration;

use crate::client::ClientProtocol;
use crate::connection::create_connection;
use crate::request::request_head;
use crate::transport::Transport;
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

    /// Asks for `path`, and returns once the whole response has gone to `out`.
    pub async fn get<W>(&self, path: &str, out: W) -> io::Result<()>
    where
        W: Write + Send + 'static,
    {
        let head = request_head("GET", &self.host, self.port, path)?;
        let (waiter, done) = Waiter::new();
        let connect = create_connection(&self.host, self.port, ClientProtocol { out, done });
        let transport = wait_for(self.connect_timeout, connect).await?;
        transport.write(head.as_bytes());
        // If the caller drops this future, the guard goes with it. (`let _` would drop it now.)
        let _guard = CloseOnDrop(transport);
        waiter.await
    }
}

/// A spawned task does not end just because its caller has.
struct CloseOnDrop(Transport);

impl Drop for CloseOnDrop {
    fn drop(&mut self) {
        self.0.close();
    }
}
