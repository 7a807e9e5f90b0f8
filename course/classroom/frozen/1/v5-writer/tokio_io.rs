//! Libraries such as hyper have never heard of our reader and writer. They ask for `AsyncRead` and
//! `AsyncWrite`, which are the same loops written as `poll` methods: where we had an `.await`,
//! `ready!` returns `Pending`, and the next poll starts again from the top.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::task::coop::poll_proceed;

use crate::reader::Reader;
use crate::shared::lock;
use crate::writer::{HIGH_WATERMARK, Writer};

impl AsyncRead for Reader {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        out: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let budget = ready!(poll_proceed(cx));
        while out.remaining() > 0 && !lock(&self.buffer).is_readable() {
            ready!(Pin::new(self.more_data()).poll(cx))?;
        }
        budget.made_progress();
        out.put_slice(&lock(&self.buffer).take(out.remaining()));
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
        ready!(poll_while_above(&mut self, cx, HIGH_WATERMARK))?;
        let piece = &data[..data.len().min(HIGH_WATERMARK)];
        Poll::Ready(self.write(piece).map(|()| piece.len()))
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        poll_while_above(&mut self, cx, 0)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        ready!(poll_while_above(&mut self, cx, 0))?;
        self.write_eof();
        Poll::Ready(Ok(()))
    }
}

fn poll_while_above(writer: &mut Writer, cx: &mut Context, limit: usize) -> Poll<io::Result<()>> {
    let budget = ready!(poll_proceed(cx));
    while writer.queued() > limit {
        ready!(Pin::new(&mut writer.drained).poll(cx))?;
    }
    budget.made_progress();
    Poll::Ready(writer.drained.check())
}
