use std::io;

use tokio::io::{AsyncRead, AsyncWrite};

#[derive(Clone)]
pub struct Client {
    // Your fields.
}

impl Client {
    /// This is called inside the runtime.
    pub fn new(socket: impl AsyncRead + AsyncWrite + Send + Unpin + 'static) -> Self {
        todo!()
    }

    pub async fn ask(&self, question: u32) -> io::Result<u32> {
        todo!()
    }
}
