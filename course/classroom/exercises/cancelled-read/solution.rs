use std::io;

use tokio::io::{AsyncBufReadExt, AsyncRead, BufReader};

/// For a peer that you do not trust, bound the socket with `take` first.
pub struct Lines<R> {
    reader: BufReader<R>,
    /// The line so far. It lives here, where a dropped future cannot take it along.
    line: Vec<u8>,
}

impl<R: AsyncRead + Unpin> Lines<R> {
    pub fn new(socket: R) -> Self {
        let (reader, line) = (BufReader::new(socket), Vec::new());
        Self { reader, line }
    }

    /// The next line, with its `\n`. At EOF, what is left, and after that nothing.
    pub async fn next_line(&mut self) -> io::Result<Vec<u8>> {
        self.reader.read_until(b'\n', &mut self.line).await?;
        Ok(std::mem::take(&mut self.line))
    }
}
