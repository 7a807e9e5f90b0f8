//! Every client would wire the same protocol to the same two halves. This does it once, and its
//! caller never sees a callback.

use std::io;
use std::sync::{Arc, Mutex};

use crate::client::ClientProtocol;
use crate::connection::create_connection;
use crate::reader::{Buffer, Feeder, Reader};
use crate::waiter::Waiter;
use crate::writer::Writer;

/// Connects to `host`, and returns the two halves of the connection.
pub async fn open_connection(host: &str, port: u16) -> io::Result<(Reader, Writer)> {
    open(host, port, false).await
}

/// With `needs_answer`, an EOF before the first byte is an error.
pub async fn open(host: &str, port: u16, needs_answer: bool) -> io::Result<(Reader, Writer)> {
    // A waiter keeps one waker, and the halves may go to different tasks. So they share none.
    let (fed, fed_signal) = Waiter::new();
    let (drained, drained_signal) = Waiter::new();
    let (closed, closed_signal) = Waiter::new();
    let buffer = Arc::new(Mutex::new(Buffer::default()));
    let protocol = ClientProtocol {
        feeder: Feeder::new(buffer.clone(), fed_signal),
        drained: drained_signal,
        closed: closed_signal,
        needs_answer,
    };

    let transport = create_connection(host, port, protocol).await?;
    let reader = Reader::new(buffer, fed, transport.clone());
    Ok((reader, Writer::new(transport, drained, closed)))
}
