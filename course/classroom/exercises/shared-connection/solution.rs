use std::io::{self, ErrorKind::NotConnected};

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::sync::{mpsc, oneshot};

type Request = (u32, oneshot::Sender<io::Result<u32>>);

#[derive(Clone)]
pub struct Client {
    requests: mpsc::Sender<Request>,
}

impl Client {
    /// This is called inside the runtime.
    pub fn new(socket: impl AsyncRead + AsyncWrite + Send + Unpin + 'static) -> Self {
        let (requests, incoming) = mpsc::channel(16);
        // No handle is kept, since the callers hear of this task's end through their channels.
        tokio::spawn(converse(socket, incoming));
        Self { requests }
    }

    pub async fn ask(&self, question: u32) -> io::Result<u32> {
        let (reply, answer) = oneshot::channel();
        // If the task has ended, this drops `reply`, and the next line says so.
        let _ = self.requests.send((question, reply)).await;
        answer.await.unwrap_or(Err(NotConnected.into()))
    }
}

async fn converse(
    mut socket: impl AsyncRead + AsyncWrite + Unpin,
    mut requests: mpsc::Receiver<Request>,
) {
    while let Some((question, reply)) = requests.recv().await {
        let answer = exchange(&mut socket, question).await;
        let has_failed = answer.is_err();
        let _ = reply.send(answer);
        // Half a number may have gone by, so all that followed would be nonsense.
        if has_failed {
            return;
        }
    }
}

async fn exchange(
    mut socket: impl AsyncRead + AsyncWrite + Unpin,
    question: u32,
) -> io::Result<u32> {
    socket.write_u32(question).await?;
    socket.read_u32().await
}
