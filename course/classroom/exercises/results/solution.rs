use std::io::{self, ErrorKind};

pub fn split_address(address: &str) -> io::Result<(&str, u16)> {
    let parts = address.rsplit_once(':');
    let (host, port) = parts.ok_or_else(|| invalid("the port is missing"))?;
    let port = port.parse().map_err(|_| invalid("the port is no number"))?;
    Ok((host, port))
}

pub fn invalid(problem: &str) -> io::Error {
    io::Error::new(ErrorKind::InvalidInput, problem)
}
