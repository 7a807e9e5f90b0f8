//! What a request's head asks of the connection, by RFC 9110 and RFC 9112.

use crate::request::{BAD_REQUEST, Request};

/// The terms of a request that the server is willing to answer.
pub(crate) struct Terms {
    pub body_length: u64,
    /// The client holds its body back until it has seen `100 Continue`.
    pub awaits_continue: bool,
    /// Another request may follow on this connection.
    pub allows_reuse: bool,
}

impl Terms {
    /// The error is the status to refuse the request with.
    pub fn of(request: &Request) -> Result<Self, &'static str> {
        check_host(request)?;
        let body_length = body_length(request)?;
        if request.method == "CONNECT" {
            return Err("501 Not Implemented");
        }
        let asks_to_close = request.list("Connection").any(is("close"));
        Ok(Self {
            body_length,
            awaits_continue: expects_continue(request)? && body_length > 0,
            allows_reuse: !request.is_http_1_0 && !asks_to_close,
        })
    }
}

/// A missing `Host` is let pass, against the RFC, so that a request is short enough to type.
fn check_host(request: &Request) -> Result<(), &'static str> {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-._~%!$&'()*+,;=:[]".contains(c);
    match Vec::from_iter(request.values("Host"))[..] {
        [] => Ok(()),
        [host] if host.chars().all(is_allowed) => Ok(()),
        _ => Err(BAD_REQUEST),
    }
}

/// If the end of the body is in doubt, then so is the start of the next request.
fn body_length(request: &Request) -> Result<u64, &'static str> {
    if request.header("Transfer-Encoding").is_some() {
        let codings = request.list("Transfer-Encoding").filter(|c| !c.is_empty());
        let is_well_formed = codings.last().is_some_and(is("chunked"))
            && request.header("Content-Length").is_none()
            && !request.is_http_1_0;
        return Err(match is_well_formed {
            true => "411 Length Required",
            false => BAD_REQUEST,
        });
    }
    // Rust accepts a leading `+`. HTTP does not.
    let number = |text: &str| text.parse().ok().filter(|_| !text.starts_with('+'));
    let mut lengths = request.list("Content-Length").map(number);
    match lengths.next() {
        None => Ok(0),
        Some(Some(length)) if lengths.all(|other| other == Some(length)) => Ok(length),
        Some(_) => Err(BAD_REQUEST),
    }
}

fn expects_continue(request: &Request) -> Result<bool, &'static str> {
    let wishes = Vec::from_iter(request.list("Expect").filter(|wish| !wish.is_empty()));
    // HTTP/1.0 has no 1xx, so such a client would take ours for the answer.
    if wishes.is_empty() || request.is_http_1_0 {
        Ok(false)
    } else if wishes.into_iter().all(is("100-continue")) {
        Ok(true)
    } else {
        Err("417 Expectation Failed")
    }
}

fn is(token: &str) -> impl Fn(&str) -> bool {
    move |item| item.eq_ignore_ascii_case(token)
}
