use std::io::{self, ErrorKind};

use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt};

const MAX_BODY: usize = 1024 * 1024;

/// Reads a chunked body and not a byte more. The head has been read.
pub async fn read_chunked(reader: &mut (impl AsyncBufRead + Unpin)) -> io::Result<Vec<u8>> {
    let mut body = Vec::new();
    loop {
        let line = read_line(reader).await?;
        // `from_str_radix` would take a sign, which HTTP does not.
        let size = usize::from_str_radix(&line, 16).ok();
        let size = size.filter(|_| !line.starts_with('+'));
        let size = size.ok_or_else(|| invalid("a size is no number"))?;
        if size > MAX_BODY - body.len() {
            return Err(invalid("the body is too large"));
        }
        let start = body.len();
        body.resize(start + size, 0);
        reader.read_exact(&mut body[start..]).await?;
        if !read_line(reader).await?.is_empty() {
            return Err(invalid("a chunk is longer than its size"));
        }
        if size == 0 {
            return Ok(body);
        }
    }
}

/// A short line, without its "\r\n".
async fn read_line(reader: &mut (impl AsyncBufRead + Unpin)) -> io::Result<String> {
    let mut line = String::new();
    reader.take(100).read_line(&mut line).await?;
    let text = line.strip_suffix("\r\n").map(String::from);
    text.ok_or_else(|| invalid("a line is cut short, or too long"))
}

fn invalid(problem: &str) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, problem)
}
