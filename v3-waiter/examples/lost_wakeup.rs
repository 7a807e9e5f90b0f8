//! A broken draft. Its waiter checks a flag on every poll, and `connection_lost` sets that flag.
//! Predict: does the response arrive? Does the program end?

use std::io::{self, Write};
use std::pin::Pin;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::task::{Context, Poll};

use launcher::{Output, Server, traced};
use tokio::runtime::Builder;
use tracing::trace;
use v3_waiter::{Protocol, create_connection};

const WHY: &str = "\
The flag is set, but a runtime owes a task a poll only after a wake, and none came.
Keep `cx.waker()` and wake it when the flag changes: see v3-waiter/src/waiter.rs.";

fn main() -> ExitCode {
    launcher::draft(WHY, fetch)
}

fn fetch(server: &Server, out: Output) -> io::Result<()> {
    let runtime = Builder::new_current_thread().enable_all().build()?;
    let done = Arc::new(AtomicBool::new(false));
    let protocol = Printer {
        out,
        done: done.clone(),
    };
    // The server sends the head, the body and EOF one at a time.
    server.gate().keep_pace(runtime.handle());

    runtime.block_on(traced(async {
        let transport = create_connection(&server.host(), server.port(), protocol).await?;
        transport.write(b"GET /split HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n");
        Waiter { done }.await;
        Ok(())
    }))
}

struct Waiter {
    done: Arc<AtomicBool>,
}

impl Future for Waiter {
    type Output = ();

    fn poll(self: Pin<&mut Self>, _cx: &mut Context<'_>) -> Poll<()> {
        if self.done.load(SeqCst) {
            return Poll::Ready(());
        }
        trace!("Pending");
        Poll::Pending
    }
}

struct Printer {
    out: Output,
    done: Arc<AtomicBool>,
}

impl Protocol for Printer {
    fn data_received(&mut self, data: &[u8]) -> io::Result<()> {
        self.out.write_all(data)
    }

    fn connection_lost(self, _result: io::Result<()>) {
        self.done.store(true, SeqCst);
    }
}
