//! Starting and stopping the server, and what it remembers.

use std::collections::VecDeque;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use tokio::net::{TcpListener, TcpSocket};
use tokio::runtime::{Builder, Runtime};
use tokio::sync::oneshot;

use crate::{Act, Gate, Request, connection};

/// How many requests the server remembers, so that a long run does not fill memory.
const REMEMBERED: usize = 1024;

/// How to set up a [`Server`].
#[derive(Clone, Debug)]
pub struct Config {
    /// Where to listen. By default, a free port of 127.0.0.1.
    pub addr: SocketAddr,
    /// Whether pauses wait at [`Server::gate`] instead of on the clock.
    pub gated: bool,
    /// The answer to every request, played as soon as the request's head is in.
    pub script: Option<Vec<Act>>,
    /// How long a client may keep the server waiting for more of a request. By default, 10 s.
    pub idle: Duration,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            addr: (Ipv4Addr::LOCALHOST, 0).into(),
            gated: false,
            script: None,
            idle: Duration::from_secs(10),
        }
    }
}

/// What the connections have in common with the [`Server`].
#[derive(Debug)]
pub(crate) struct Shared {
    pub config: Config,
    pub gate: Gate,
    requests: Mutex<VecDeque<Request>>,
}

impl Shared {
    pub fn record(&self, request: Request) {
        let mut requests = self.requests();
        if requests.len() == REMEMBERED {
            requests.pop_front();
        }
        requests.push_back(request);
    }

    fn requests(&self) -> MutexGuard<'_, VecDeque<Request>> {
        self.requests.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A running server. Dropping it closes its port and all its connections.
#[derive(Debug)]
pub struct Server {
    addr: SocketAddr,
    shared: Arc<Shared>,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Server {
    /// Serves the scenarios on a free loopback port.
    pub fn start() -> io::Result<Self> {
        Self::with(Config::default())
    }

    /// Like [`start`](Self::start), but every pause lasts until [`gate`](Self::gate) ends it.
    pub fn gated() -> io::Result<Self> {
        Self::with(Config {
            gated: true,
            ..Config::default()
        })
    }

    /// A gated server that answers every request with `script`.
    pub fn scripted(script: impl Into<Vec<Act>>) -> io::Result<Self> {
        let script = Some(script.into());
        Self::with(Config {
            gated: true,
            script,
            ..Config::default()
        })
    }

    /// Starts a server as `config` says, and returns once it is listening.
    pub fn with(config: Config) -> io::Result<Self> {
        let shared = Arc::new(Shared {
            config,
            gate: Gate::new(),
            requests: Mutex::default(),
        });
        let (report, bound) = mpsc::channel();
        let (stop, stopped) = oneshot::channel();
        let theirs = shared.clone();
        // The runtime lives and dies on this thread, so async code can start and drop a server too.
        let thread =
            thread::Builder::new()
                .name("test-server".into())
                .spawn(move || match listen(theirs) {
                    Ok((runtime, addr)) => {
                        let _ = report.send(Ok(addr));
                        let _ = runtime.block_on(stopped);
                    }
                    Err(error) => drop(report.send(Err(error))),
                })?;
        let addr = bound.recv().map_err(io::Error::other)??;
        Ok(Self {
            addr,
            shared,
            running: Some((stop, thread)),
        })
    }

    /// The address that the server listens on.
    pub fn addr(&self) -> SocketAddr {
        self.addr
    }

    /// The IP address that the server listens on, as text.
    pub fn host(&self) -> String {
        self.addr.ip().to_string()
    }

    /// The port that the server listens on.
    pub fn port(&self) -> u16 {
        self.addr.port()
    }

    /// The URL of `path`, which starts with a slash.
    pub fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.addr)
    }

    /// The gate at which a gated server pauses.
    pub fn gate(&self) -> Gate {
        self.shared.gate.clone()
    }

    /// The latest 1,024 requests, oldest first.
    pub fn requests(&self) -> Vec<Request> {
        self.shared.requests().iter().cloned().collect()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

fn listen(shared: Arc<Shared>) -> io::Result<(Runtime, SocketAddr)> {
    let runtime = Builder::new_current_thread().enable_all().build()?;
    let _inside = runtime.enter();
    let socket = match shared.config.addr {
        SocketAddr::V4(_) => TcpSocket::new_v4()?,
        SocketAddr::V6(_) => TcpSocket::new_v6()?,
    };
    // On Unix this allows a quick restart. On Windows it would let two servers share the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(shared.config.addr)?;
    let listener = socket.listen(8192)?;
    let addr = listener.local_addr()?;
    runtime.spawn(accept(listener, shared));
    Ok((runtime, addr))
}

async fn accept(listener: TcpListener, shared: Arc<Shared>) {
    loop {
        match listener.accept().await {
            Ok((socket, _)) => drop(tokio::spawn(connection::serve(socket, shared.clone()))),
            // Most likely we are out of descriptors. Trying again at once would only spin.
            Err(_) => tokio::time::sleep(Duration::from_millis(50)).await,
        }
    }
}
