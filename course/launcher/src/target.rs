//! From a URL as people type it to what a step needs.

use std::fmt;
use std::time::Duration;

use test_server::Server;
use url::{Host, Url};

/// What to fetch, and how long to wait for it. Displays as `host:port`.
#[derive(Clone, Debug)]
pub struct Target {
    /// A name or an IP address, without brackets.
    pub host: String,
    /// The TCP port.
    pub port: u16,
    /// The path and query, percent-encoded.
    pub path: String,
    /// The value of `--timeout`.
    pub timeout: Duration,
}

impl Target {
    pub(crate) fn on(server: &Server, path: &str, timeout: Duration) -> Self {
        Self {
            host: server.host(),
            port: server.port(),
            path: path.into(),
            timeout,
        }
    }

    /// The error never repeats the URL, which may hold a password.
    pub(crate) fn parse(typed: &str, timeout: Duration) -> Result<Self, String> {
        // Browsers drop tabs and line breaks from a URL in silence, and so would `Url`.
        if let Some(control) = typed.chars().find(|c| c.is_control()) {
            return Err(format!("the URL holds the control character {control:?}"));
        }
        let typed = typed.trim();
        let url = match typed.find([':', '/', '?', '#']) {
            Some(0) => return Err("the URL has no host".into()),
            Some(end) if typed[end..].starts_with(":/") => Url::parse(typed),
            _ => Url::parse(&format!("http://{typed}")),
        };
        let url = url.map_err(|error| format!("bad URL: {error}"))?;
        if url.scheme() != "http" {
            return Err(format!(
                "{}:// is not supported, only http://",
                url.scheme()
            ));
        }
        if !url.username().is_empty() || url.password().is_some() {
            return Err("user:password@ in a URL is not supported".into());
        }
        let host = match url.host() {
            Some(Host::Ipv6(address)) => address.to_string(),
            _ => url.host_str().unwrap_or_default().into(),
        };
        let port = url.port_or_known_default().filter(|&port| port != 0);
        let port = port.ok_or("bad URL: invalid port number")?;
        let path = url[url::Position::BeforePath..url::Position::AfterQuery].into();
        Ok(Self {
            host,
            port,
            path,
            timeout,
        })
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.host.contains(':') {
            write!(f, "[{}]:{}", self.host, self.port)
        } else {
            write!(f, "{}:{}", self.host, self.port)
        }
    }
}
