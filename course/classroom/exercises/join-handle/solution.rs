use std::pin::Pin;
use std::task::{Context, Poll};

use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;

pub struct JoinHandle<T> {
    output: oneshot::Receiver<T>,
    abort: CancellationToken,
}

pub fn with_handle<F: Future>(future: F) -> (impl Future<Output = ()>, JoinHandle<F::Output>) {
    let ((done, output), abort) = (oneshot::channel(), CancellationToken::new());
    let aborted = abort.clone();
    let task = async move {
        tokio::select! {
            biased;
            () = aborted.cancelled() => {}
            // If nobody is listening, the output is just dropped.
            value = future => drop(done.send(value)),
        }
    };
    (task, JoinHandle { output, abort })
}

impl<T> JoinHandle<T> {
    pub fn abort(&self) {
        self.abort.cancel();
    }
}

impl<T> Future for JoinHandle<T> {
    type Output = Option<T>;

    fn poll(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<T>> {
        // The sender lives in the task, so it is gone when the task is.
        Pin::new(&mut self.output).poll(cx).map(Result::ok)
    }
}
