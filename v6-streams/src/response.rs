//! A socket reports a reset only once, to whichever call meets it. If that was a write, the reads
//! end in what looks like a clean EOF. So the error has to be kept, and given in its place.

use std::io::{self, Cursor};
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, BufReader, Chain, ReadBuf};
use tokio::net::TcpStream;

use crate::request::no_answer;

/// tokio's own reader. Its lines and its `read_to_end` have no limit, so bound them with `take`.
pub type Reader = BufReader<Response>;

/// What arrived while the request was being sent, and then the socket.
#[derive(Debug)]
pub struct Response {
    pub(crate) bytes: Chain<Cursor<Vec<u8>>, TcpStream>,
    pub(crate) error: Option<io::Error>,
    pub(crate) needs_answer: bool,
}

impl AsyncRead for Response {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        out: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let room = out.remaining();
        ready!(Pin::new(&mut self.bytes).poll_read(cx, out))?;
        self.needs_answer &= out.remaining() == room;
        let is_eof = room > 0 && out.remaining() == room;
        Poll::Ready(match self.error.take_if(|_| is_eof) {
            Some(error) => Err(error),
            None if is_eof && self.needs_answer => Err(no_answer()),
            None => Ok(()),
        })
    }
}
