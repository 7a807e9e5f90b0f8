//! A request that is built into the protocol makes that protocol good for one request only. The
//! session knows HTTP, so that the protocol need not, and callers get a plain `get`.

use std::io::{self, Write};

use crate::client::{ClientProtocol, Stop};
use crate::connection::create_connection;
use crate::request::request_head;

/// Makes requests to one server, each on a connection of its own.
#[derive(Clone, Debug)]
pub struct ClientSession {
    host: String,
    port: u16,
}

impl ClientSession {
    /// `host` is a name or an IP address, without brackets.
    pub fn new(host: &str, port: u16) -> Self {
        Self {
            host: host.to_string(),
            port,
        }
    }

    /// Asks for `path`, and returns once the request is queued. Later, the response goes to `out`
    /// and the news of its end to `stop`.
    pub async fn get<W>(&self, path: &str, out: W, stop: Stop) -> io::Result<()>
    where
        W: Write + Send + 'static,
    {
        let head = request_head("GET", &self.host, self.port, path)?;
        let protocol = ClientProtocol::new(out, stop);
        let transport = create_connection(&self.host, self.port, protocol).await?;
        transport.write(head.as_bytes());
        Ok(())
    }
}
