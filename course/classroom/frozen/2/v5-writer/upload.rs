//! A server need not wait for the end of a body. It may answer as it reads, and then it stops
//! reading unless we read too. Or it may refuse, and never read again. So listen while sending.

use std::io;

use crate::reader::{MAX_TO_END, Reader};
use crate::request::is_refusal;
use crate::shared::lock;
use crate::state::HIGH_WATERMARK;
use crate::writer::Writer;

pub async fn upload(
    mut reader: Reader,
    mut writer: Writer,
    head: &str,
    body: Option<&[u8]>,
) -> io::Result<Reader> {
    tokio::select! {
        biased;
        // If sending fails, this does not match and we listen on: the server may have said why.
        Ok(()) = send(&mut writer, head, body) => writer.drop_without_eof(),
        stopped = listen(&mut reader) => stopped?,
    }
    Ok(reader)
}

async fn send(writer: &mut Writer, head: &str, body: Option<&[u8]>) -> io::Result<()> {
    writer.write(head.as_bytes())?;
    let Some(body) = body else { return Ok(()) };
    // One `write` would copy the whole body into the queue.
    for piece in body.chunks(HIGH_WATERMARK) {
        writer.write(piece)?;
        writer.drain().await?;
    }
    writer.flush().await
}

/// Lets the answer gather in the reader's buffer, and returns when there is no use in sending more.
async fn listen(reader: &mut Reader) -> io::Result<()> {
    while !is_refusal(&lock(&reader.buffer).bytes) {
        let woken = reader.more_data().await;
        let mut buffer = lock(&reader.buffer);
        if buffer.bytes.len() > MAX_TO_END {
            return Err(io::Error::other("1 GiB of answer came during the upload"));
        }
        if woken.is_err() {
            // The body was cut short, so the reader must end in the error too.
            buffer.eof = false;
            let has_answer = !buffer.bytes.is_empty();
            return if has_answer { Ok(()) } else { woken };
        }
    }
    Ok(())
}
