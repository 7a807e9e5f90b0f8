//! Libraries built on tokio have never heard of our reader and writer. They ask for `AsyncRead` and
//! `AsyncWrite`, whose methods are polled. Each poll here makes a new future and polls it once.
//! That would break most futures. Ours keep nothing in themselves, not even the waker.

use std::io;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};

use crate::reader::Reader;
use crate::state::HIGH_WATERMARK;
use crate::writer::Writer;

impl AsyncRead for Reader {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        out: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let bytes = ready!(pin!(self.read(out.remaining())).poll(cx))?;
        out.put_slice(&bytes);
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Writer {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        data: &[u8],
    ) -> Poll<io::Result<usize>> {
        // Callers of this trait never drain. So wait first, and then take only a bounded piece.
        ready!(pin!(self.drain()).poll(cx))?;
        let piece = &data[..data.len().min(HIGH_WATERMARK)];
        Poll::Ready(self.write(piece).map(|()| piece.len()))
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        pin!(self.flush()).poll(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        ready!(self.as_mut().poll_flush(cx))?;
        self.write_eof();
        Poll::Ready(Ok(()))
    }
}
