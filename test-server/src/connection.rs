//! One client, from its request to the close.

use std::io::{self, ErrorKind};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};

use crate::request::Request;
use crate::scenario::{self, Plan, Scenario, refusal, response};
use crate::script::{Act, PERIOD, drop_body, pattern};
use crate::server::Shared;
use crate::terms::Terms;

/// The largest body that `echo` holds in memory.
const MAX_ECHO: u64 = 256 * 1024 * 1024;
/// `slow-reader` pauses before each so many bytes.
const SIP: u64 = 256 * 1024;

/// Whole rounds of the pattern, so that one block follows on from another.
static BLOCK: LazyLock<Vec<u8>> =
    LazyLock::new(|| Vec::from_iter(pattern().take(PERIOD.into())).repeat(1024));

pub(crate) async fn serve(socket: TcpStream, server: Arc<Shared>) {
    // Without this, the kernel would merge writes that a scenario means to keep apart.
    let _ = socket.set_nodelay(true);
    let unread = Vec::new();
    // An error means that this client has gone or idled, which is no concern of the others.
    let _ = Connection {
        socket,
        unread,
        server,
    }
    .run()
    .await;
}

/// Makes every refusal that the head allows, so that no client sends a body in vain.
fn admit(request: &Request) -> Result<(Terms, Plan), &'static str> {
    let terms = Terms::of(request)?;
    match Scenario::find(request.local_path()) {
        None => Err("404 Not Found"),
        Some(Scenario(Plan::Echo)) if terms.body_length > MAX_ECHO => Err("413 Content Too Large"),
        Some(Scenario(plan)) => Ok((terms, plan)),
    }
}

struct Connection {
    socket: TcpStream,
    unread: Vec<u8>,
    server: Arc<Shared>,
}

impl Connection {
    async fn run(mut self) -> io::Result<()> {
        loop {
            let (method_is_head, (mut script, keep_alive)) = match Request::parse(&self.unread) {
                Ok(Some((request, length))) => {
                    self.unread.drain(..length);
                    self.server.record(request.clone());
                    (request.method == "HEAD", self.answer(&request).await?)
                }
                Ok(None) => {
                    self.receive().await?;
                    continue;
                }
                Err(status) => (self.unread.starts_with(b"HEAD "), (refusal(status), false)),
            };
            if method_is_head {
                drop_body(&mut script);
            }
            self.play(script).await?;
            if !keep_alive {
                return self.close().await;
            }
        }
    }

    /// Returns the script, and whether another request may follow.
    async fn answer(&mut self, request: &Request) -> io::Result<(Vec<Act>, bool)> {
        if let Some(script) = &self.server.config.script {
            return Ok((script.clone(), false));
        }
        let (terms, plan) = match admit(request) {
            Ok(admitted) => admitted,
            Err(status) => return Ok((refusal(status), false)),
        };
        if terms.awaits_continue {
            self.socket
                .write_all(b"HTTP/1.1 100 Continue\r\n\r\n")
                .await?;
        }
        let (length, mut body) = (terms.body_length, Vec::new());
        match plan {
            Plan::Echo => self.read_body(length, Some(&mut body)).await?,
            Plan::SlowReader => self.sip_body(length).await?,
            _ => self.read_body(length, None).await?,
        }
        let script = match plan {
            Plan::Play(script) => script,
            Plan::KeepAlive if terms.allows_reuse => return Ok((scenario::hello_and_stay(), true)),
            Plan::KeepAlive => scenario::hello(),
            Plan::Chunked if request.is_http_1_0 => scenario::hello_until_close(),
            Plan::Chunked => scenario::hello_in_chunks(),
            Plan::Echo => response("200 OK", body),
            Plan::SlowReader => response("200 OK", format!("{length} bytes")),
        };
        Ok((script, false))
    }

    async fn sip_body(&mut self, length: u64) -> io::Result<()> {
        for sipped in (0..length).step_by(SIP as usize) {
            self.pause(Duration::from_millis(1)).await;
            self.read_body(SIP.min(length - sipped), None).await?;
        }
        Ok(())
    }

    async fn read_body(&mut self, mut left: u64, mut keep: Option<&mut Vec<u8>>) -> io::Result<()> {
        while left > 0 {
            if self.unread.is_empty() {
                self.unread.reserve(64 * 1024);
                self.receive().await?;
            }
            let count = left.min(self.unread.len() as u64);
            if let Some(body) = &mut keep {
                body.extend_from_slice(&self.unread[..count as usize]);
            }
            self.unread.drain(..count as usize);
            left -= count;
        }
        Ok(())
    }

    /// Adds at least one byte to `unread`.
    async fn receive(&mut self) -> io::Result<()> {
        self.unread.reserve(1024);
        let read = self.socket.read_buf(&mut self.unread);
        match timeout(self.server.config.idle, read).await?? {
            0 => Err(ErrorKind::UnexpectedEof.into()),
            _ => Ok(()),
        }
    }

    /// Fails if the script ends the connection in its own way.
    async fn play(&mut self, script: Vec<Act>) -> io::Result<()> {
        for act in script {
            match act {
                Act::Send(bytes) => self.socket.write_all(&bytes).await?,
                Act::Pattern(length) => {
                    for sent in (0..length).step_by(BLOCK.len()) {
                        let count = (length - sent).min(BLOCK.len() as u64);
                        self.socket.write_all(&BLOCK[..count as usize]).await?;
                    }
                }
                Act::Pause(time) => self.pause(time).await,
                Act::Hold => self.ignore_input().await?,
                Act::HangUp => return Err(ErrorKind::ConnectionAborted.into()),
                Act::Reset => {
                    self.socket.set_zero_linger()?;
                    return Err(ErrorKind::ConnectionReset.into());
                }
            }
        }
        Ok(())
    }

    async fn pause(&self, time: Duration) {
        if self.server.config.gated {
            self.server.gate.pass().await;
        } else {
            sleep(time).await;
        }
    }

    /// Closing with input unread would send a reset, which can destroy the response on its way. So
    /// say that we are done, and read on until the client is done too.
    async fn close(mut self) -> io::Result<()> {
        self.socket.shutdown().await?;
        self.server.gate.note_answer();
        timeout(self.server.config.idle, self.ignore_input()).await?
    }

    async fn ignore_input(&mut self) -> io::Result<()> {
        self.unread.clear();
        while self.socket.read_buf(&mut self.unread).await? > 0 {
            self.unread.clear();
        }
        Ok(())
    }
}
