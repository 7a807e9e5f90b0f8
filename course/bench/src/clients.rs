//! The Rust contenders. Each run of one is a process of its own, so that its memory is its own.

use std::io::{self, Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Result, bail};
use cpu_time::ProcessTime;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt};
use tokio::sync::mpsc;

use crate::work::{Job, Work};

pub const HOST: &str = "127.0.0.1";

/// Does one run of `work`. Returns its CPU time, set-up aside, and the bytes that it received.
pub fn run(client: &str, work: &'static Work, port: u16) -> Result<(Duration, usize)> {
    let path: &str = work.path().leak();
    let body: &[u8] = vec![
        b'x';
        if work.job == Job::Post {
            work.size as usize
        } else {
            0
        }
    ]
    .leak();
    let head: &str = match work.job {
        Job::Post => format!("POST {path} HTTP/1.1\r\nHost: {HOST}:{port}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n", body.len()),
        _ => format!("GET {path} HTTP/1.1\r\nHost: {HOST}:{port}\r\nConnection: close\r\n\r\n"),
    }
    .leak();
    let v2 = keep(v2_session::ClientSession::new(HOST, port));
    let v3 = keep(v3_waiter::ClientSession::new(HOST, port));
    let v4 = keep(v4_reader::ClientSession::new(HOST, port));
    let v5 = keep(v5_writer::ClientSession::new(HOST, port));
    let v6 = keep(v6_streams::ClientSession::new(HOST, port));

    match (client, work.job) {
        ("floor", _) => repeat(work, move || async move {
            let mut socket = std::net::TcpStream::connect((HOST, port))?;
            socket.write_all(head.as_bytes())?;
            socket.write_all(body)?;
            Ok(socket.read_to_end(&mut Vec::new())?)
        }),
        ("tokio", _) => repeat(work, move || async move {
            let mut socket = tokio::net::TcpStream::connect((HOST, port)).await?;
            socket.write_all(head.as_bytes()).await?;
            socket.write_all(body).await?;
            Ok(socket.read_to_end(&mut Vec::new()).await?)
        }),
        ("mio-runtime", Job::Get) => crate::own_runtime::run(work, head, port),
        ("reqwest", _) => {
            let client = keep(reqwest::Client::builder().no_proxy().build()?);
            let url = keep(reqwest::Url::parse(&format!("http://{HOST}:{port}{path}"))?);
            // reqwest keeps the head to itself.
            let head = work.head().len();
            repeat(work, move || async move {
                let request = match work.job {
                    Job::Post => client.post(url.clone()).body(body),
                    _ => client.get(url.clone()),
                };
                Ok(head
                    + request
                        .header("Connection", "close")
                        .send()
                        .await?
                        .bytes()
                        .await?
                        .len())
            })
        }
        ("v1", Job::Get) => repeat(work, move || async move {
            let (out, (stop, mut stopped)) = (Counter::default(), mpsc::unbounded_channel());
            let protocol = v1_protocol::ClientProtocol::new(HOST, port, path, out.clone(), stop)?;
            v1_protocol::create_connection(HOST, port, protocol).await?;
            stopped.recv().await.transpose()?;
            Ok(out.0.load(Relaxed))
        }),
        ("v2", Job::Get) => repeat(work, move || async move {
            let (out, (stop, mut stopped)) = (Counter::default(), mpsc::unbounded_channel());
            v2.get(path, out.clone(), stop).await?;
            stopped.recv().await.transpose()?;
            Ok(out.0.load(Relaxed))
        }),
        ("v3", Job::Get) => repeat(work, move || async move {
            let out = Counter::default();
            v3.get(path, out.clone()).await?;
            Ok(out.0.load(Relaxed))
        }),
        ("v4", Job::Get) => repeat(work, move || async move {
            Ok(v4.get(path).await?.read_to_end().await?.len())
        }),
        ("v5", Job::Get) => repeat(work, move || async move {
            Ok(v5.get(path).await?.read_to_end().await?.len())
        }),
        ("v6", Job::Get) => repeat(work, move || async move {
            Ok(v6
                .get(path)
                .await?
                .take(1 << 30)
                .read_to_end(&mut Vec::new())
                .await?)
        }),
        ("v5", Job::Post) => repeat(work, move || async move {
            Ok(v5.post(path, body).await?.read_to_end().await?.len())
        }),
        ("v6", Job::Post) => repeat(work, move || async move {
            Ok(v6
                .post(path, body)
                .await?
                .read_to_end(&mut Vec::new())
                .await?)
        }),
        ("v5", Job::Lines(_)) => repeat(work, move || async move {
            let (mut reader, mut total) = (v5.get(path).await?, 0);
            while let bytes @ 1.. = reader.read_line().await?.len() {
                total += bytes;
            }
            Ok(total)
        }),
        ("v6", Job::Lines(_)) => repeat(work, move || async move {
            let (mut reader, mut line, mut total) = (v6.get(path).await?, Vec::new(), 0);
            while let bytes @ 1.. = reader.read_until(b'\n', &mut line).await? {
                total += bytes;
                line.clear();
            }
            Ok(total)
        }),
        _ => bail!("{client} cannot do {}", work.name),
    }
}

/// Makes the run's requests from `at_once` tasks on one thread.
fn repeat<F>(
    work: &Work,
    request: impl Fn() -> F + Copy + Send + 'static,
) -> Result<(Duration, usize)>
where
    F: Future<Output = Result<usize>> + Send,
{
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    let each = work.count / work.at_once;
    let share = move || async move {
        let mut bytes = 0;
        for _ in 0..each {
            bytes += request().await?;
        }
        anyhow::Ok(bytes)
    };
    let start = ProcessTime::try_now()?;
    let shares = runtime.block_on(async {
        tokio::task::JoinSet::from_iter((0..work.at_once).map(|_| share()))
            .join_all()
            .await
    });
    Ok((start.try_elapsed()?, shares.into_iter().sum::<Result<_>>()?))
}

/// The process makes one run and ends, so what its tasks share may as well live for ever.
fn keep<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

#[derive(Clone, Default)]
struct Counter(Arc<AtomicUsize>);

impl Write for Counter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.fetch_add(bytes.len(), Relaxed);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
