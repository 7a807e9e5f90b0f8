//! Every client would wire the same protocol to the same two halves. This does it once, and its
//! caller never sees a callback.

use std::io;
use std::sync::{Arc, Mutex};

use crate::client::ClientProtocol;
use crate::connection::create_connection;
use crate::reader::{Buffer, Feeder, Reader};
use crate::transport::AbortOnDrop;
use crate::waiter::Waiter;
use crate::writer::Writer;

/// Connects to `host`, and returns the two halves of the connection.
pub async fn open_connection(host: &str, port: u16) -> io::Result<(Reader, Writer)> {
    // A waiter keeps one waker, and the halves may go to different tasks. So they share none.
    let (on_fed, fed) = Waiter::new();
    let (on_drained, drained) = Waiter::new();
    let (on_closed, closed) = Waiter::new();
    let buffer = Arc::new(Mutex::new(Buffer::default()));
    let feeder = Feeder::new(buffer.clone(), fed);
    let protocol = ClientProtocol {
        feeder,
        drained,
        closed,
    };

    // One guard for both halves: the connection lasts until the second of them is dropped.
    let transport = Arc::new(AbortOnDrop(create_connection(host, port, protocol).await?));
    let reader = Reader::new(buffer, on_fed, transport.clone());
    Ok((reader, Writer::new(transport, on_drained, on_closed)))
}
