use std::io::{self, ErrorKind};

use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt};

const MAX_HEAD: u64 = 64 * 1024;
const MAX_BODY: usize = 1024 * 1024;

/// Reads one response and not a byte more, and returns its body.
pub async fn read_response(reader: &mut (impl AsyncBufRead + Unpin)) -> io::Result<Vec<u8>> {
    let head = read_head(reader).await?;
    let length = head
        .lines()
        .filter_map(|line| line.split_once(':'))
        .find(|(name, _)| name.eq_ignore_ascii_case("Content-Length"))
        .map(|(_, value)| value.trim())
        // `parse` would take a sign, which HTTP does not.
        .filter(|value| !value.starts_with('+'))
        .and_then(|value| value.parse().ok())
        // The length is the peer's word. Never allocate on that alone.
        .filter(|&length| length <= MAX_BODY)
        .ok_or_else(|| invalid("Content-Length is missing, no number or too large"))?;
    let mut body = vec![0; length];
    reader.read_exact(&mut body).await?;
    Ok(body)
}

/// The status line and the headers, up to and with the empty line.
async fn read_head(reader: &mut (impl AsyncBufRead + Unpin)) -> io::Result<String> {
    let mut reader = reader.take(MAX_HEAD);
    let mut head = String::new();
    while !head.ends_with("\r\n\r\n") {
        if reader.read_line(&mut head).await? == 0 {
            return Err(invalid("the head is cut short, or too long"));
        }
    }
    Ok(head)
}

fn invalid(problem: &str) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, problem)
}
