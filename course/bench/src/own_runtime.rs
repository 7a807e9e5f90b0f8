//! The contender on the book's own runtime. It does what the one on bare tokio does.

use std::net::SocketAddr;
use std::time::Duration;

use anyhow::Result;
use cpu_time::ProcessTime;
use mio_runtime::{Runtime, block_on};
use tokio::sync::oneshot;

use crate::clients::HOST;
use crate::work::Work;

/// Makes the run's requests from `at_once` tasks. Returns the CPU time, and the bytes received.
pub fn run(work: &Work, head: &'static str, port: u16) -> Result<(Duration, usize)> {
    let (server, each) = (
        SocketAddr::new(HOST.parse()?, port),
        work.count / work.at_once,
    );
    block_on(async |runtime| {
        let start = ProcessTime::try_now()?;
        let spawn = |_| {
            // tokio's channels need only wakers, so they work on any runtime.
            let ((done, total), its_runtime) = (oneshot::channel(), runtime.clone());
            runtime.spawn(
                async move { drop(done.send(share(its_runtime, server, head, each).await)) },
            );
            total
        };
        let mut bytes = 0;
        for total in Vec::from_iter((0..work.at_once).map(spawn)) {
            bytes += total.await??;
        }
        Ok((start.try_elapsed()?, bytes))
    })?
}

async fn share(runtime: Runtime, server: SocketAddr, head: &str, requests: u64) -> Result<usize> {
    let (mut total, mut chunk) = (0, vec![0; 64 * 1024]);
    for _ in 0..requests {
        let socket = runtime.connect(server).await?;
        socket.write_all(head.as_bytes()).await?;
        let mut response = Vec::new();
        while let bytes @ 1.. = socket.read(&mut chunk).await? {
            response.extend_from_slice(&chunk[..bytes]);
        }
        total += std::hint::black_box(response).len();
    }
    Ok(total)
}
