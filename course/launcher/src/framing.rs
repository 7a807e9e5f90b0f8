//! What a response's head says about where its body ends (RFC 9112, section 6.3).

use std::io;

use httparse::{EMPTY_HEADER, Header, ParserConfig, Response, Status};

pub(crate) const NOT_HTTP: &str = "the answer is not HTTP/1.x";

pub(crate) enum Framing {
    /// A 1xx response: the real one follows.
    Interim,
    Length(u64),
    Chunked,
    UntilClose,
}

/// Whether a response could begin with these bytes. Only the version and status are looked at.
pub(crate) fn may_be_http(start: &[u8]) -> bool {
    let start = &start[..start.len().min("HTTP/1.1 200".len())];
    parser()
        .parse_response(&mut Response::new(&mut []), start)
        .is_ok()
}

/// The status code in a response's first line, which is given without its line end.
pub fn status(line: &str) -> io::Result<u16> {
    let line = format!("{line}\n");
    let mut response = Response::new(&mut []);
    let parsed = parser().parse_response(&mut response, line.as_bytes());
    let code = response.code.filter(|&code| parsed.is_ok() && code >= 100);
    code.ok_or_else(|| io::Error::other(NOT_HTTP))
}

/// The framing that a whole head announces, or why it is invalid.
pub(crate) fn of(head: &[u8]) -> Result<Framing, &'static str> {
    let mut headers = vec![EMPTY_HEADER; head.split(|&byte| byte == b'\n').count()];
    let mut response = Response::new(&mut headers);
    match parser().parse_response(&mut response, head) {
        Ok(Status::Complete(_)) => {}
        Ok(Status::Partial) => return Err(NOT_HTTP),
        Err(_) => return Err("invalid HTTP: the head is malformed"),
    }
    match response.code {
        Some(100..200) => return Ok(Framing::Interim),
        Some(204 | 304) => return Ok(Framing::Length(0)),
        _ => {}
    }
    let codings = list(response.headers, "Transfer-Encoding");
    match codings.filter(|coding| !coding.is_empty()).last() {
        Some(_) if response.version == Some(0) => {
            return Err("invalid framing: HTTP/1.0 has no Transfer-Encoding");
        }
        Some(last) if last.eq_ignore_ascii_case(b"chunked") => return Ok(Framing::Chunked),
        Some(_) => return Ok(Framing::UntilClose),
        None => {}
    }
    let mut lengths = list(response.headers, "Content-Length").map(|text| number(text, 10));
    match lengths.next() {
        None => Ok(Framing::UntilClose),
        Some(Some(length)) if lengths.all(|other| other == Some(length)) => {
            Ok(Framing::Length(length))
        }
        Some(_) => Err("invalid framing: Content-Length is not one number"),
    }
}

/// The size on a chunk's first line, which may go on with `;` and extensions.
pub(crate) fn chunk_size(line: &[u8]) -> Option<u64> {
    number(
        line.split(|&byte| byte == b';').next()?.trim_ascii_end(),
        16,
    )
}

/// Accepts the old habits that leave the framing in no doubt.
fn parser() -> ParserConfig {
    let mut config = ParserConfig::default();
    config
        .allow_obsolete_multiline_headers_in_responses(true)
        .allow_multiple_spaces_in_response_status_delimiters(true)
        .allow_spaces_after_header_name_in_responses(true);
    config
}

/// The comma-separated items of all the headers called `name`.
fn list<'a>(headers: &'a [Header], name: &'a str) -> impl Iterator<Item = &'a [u8]> {
    let named = headers
        .iter()
        .filter(move |h| h.name.eq_ignore_ascii_case(name));
    named.flat_map(|h| h.value.split(|&byte| byte == b',').map(<[u8]>::trim_ascii))
}

fn number(digits: &[u8], radix: u32) -> Option<u64> {
    // Rust accepts a leading `+`. HTTP does not.
    let digits = str::from_utf8(digits)
        .ok()
        .filter(|d| !d.starts_with('+'))?;
    u64::from_str_radix(digits, radix).ok()
}
