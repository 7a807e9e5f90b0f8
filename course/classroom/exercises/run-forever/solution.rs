use std::io::{self, Write};

use tokio::runtime::Builder;
use tokio::sync::mpsc;

use crate::{ClientProtocol, create_connection};

pub fn fetch(host: &str, port: u16, out: impl Write + Send + 'static) -> io::Result<()> {
    let runtime = Builder::new_current_thread().enable_all().build()?;
    let (stop, mut stopped) = mpsc::unbounded_channel();
    let protocol = ClientProtocol::new(host, port, "/", out, stop)?;
    runtime.block_on(create_connection(host, port, protocol))?;

    // On this runtime, tasks run only inside `block_on`. So this wait also lets the connection work.
    let result = runtime.block_on(stopped.recv());
    result.unwrap_or_else(|| Err(io::Error::other("the connection task panicked")))
}
