use std::io::{self, ErrorKind};
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::time::timeout;

const PATIENCE: Duration = Duration::from_secs(5);
const LONGEST: usize = 1024;

pub async fn echo_lines(socket: impl AsyncRead + AsyncWrite + Unpin) -> io::Result<()> {
    let mut socket = BufReader::new(socket);
    loop {
        let (mut limited, mut line) = ((&mut socket).take(LONGEST as u64), Vec::new());
        // The first `?` turns an `Elapsed` into `TimedOut`, and the second is for the socket.
        timeout(PATIENCE, limited.read_until(b'\n', &mut line)).await??;
        match line.last() {
            None => return Ok(()),
            Some(b'\n') => timeout(PATIENCE, socket.write_all(&line)).await??,
            Some(_) if line.len() == LONGEST => return Err(ErrorKind::InvalidData.into()),
            Some(_) => return Err(ErrorKind::UnexpectedEof.into()),
        }
    }
}
