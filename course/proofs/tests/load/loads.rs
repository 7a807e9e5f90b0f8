//! The loads, each written once and run through both steps.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use test_server::{Act, Server, pattern};
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::sync::Barrier;
use tokio::task::JoinSet;

use crate::process::{apart, descriptors, peak_resident};

const MIB: usize = 1024 * 1024;
const GIB: usize = 1024 * MIB;

#[derive(Clone, Copy)]
enum Step {
    V5,
    V6,
}

type Reader = Box<dyn AsyncRead + Send + Unpin>;

impl Step {
    async fn post(self, port: u16, path: &str, body: &[u8]) -> io::Result<Reader> {
        let v5 = v5_writer::ClientSession::new("127.0.0.1", port);
        let v6 = v6_streams::ClientSession::new("127.0.0.1", port);
        Ok(match self {
            Self::V5 => Box::new(v5.post(path, body).await?),
            Self::V6 => Box::new(v6.post(path, body).await?),
        })
    }
}

fn head(length: usize) -> Vec<u8> {
    format!("HTTP/1.1 200 OK\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n").into()
}

async fn expect(reader: &mut Reader, expected: &[u8]) -> io::Result<()> {
    let mut got = vec![0; expected.len()];
    reader.read_exact(&mut got).await?;
    assert!(got == expected, "the wrong bytes arrived");
    Ok(())
}

async fn expect_eof(mut reader: Reader) -> io::Result<()> {
    assert_eq!(reader.read(&mut [0]).await?, 0, "too many bytes arrived");
    Ok(())
}

fn at_once(step: Step) -> io::Result<()> {
    const CONNECTIONS: usize = 5000;
    const HALF: usize = 20_000;
    let server = || {
        let half = Act::Pattern(HALF as u64);
        let server = Server::scripted([half.clone(), Act::PAUSE, half])?;
        // No response ends until the last one has begun.
        let gate = server.gate();
        let runtime = tokio::runtime::Builder::new_current_thread().build()?;
        std::thread::spawn(move || {
            runtime.block_on(gate.reached(CONNECTIONS + 1));
            gate.open();
        });
        Ok(server)
    };
    apart(server, async |port| {
        let half: Arc<[u8]> = pattern().take(HALF).collect();
        let halfway = Arc::new(Barrier::new(CONNECTIONS));
        let mut tasks = JoinSet::new();
        for _ in 0..CONNECTIONS {
            let (half, halfway) = (half.clone(), halfway.clone());
            tasks.spawn(async move {
                let mut reader = step.post(port, "/", b"").await?;
                expect(&mut reader, &half).await?;
                if halfway.wait().await.is_leader() {
                    assert!(descriptors()? > CONNECTIONS);
                    // One more request opens the gate. Dropped half read, it must not leak either.
                    expect(&mut step.post(port, "/", b"").await?, &half).await?;
                }
                expect(&mut reader, &half).await?;
                expect_eof(reader).await
            });
        }
        while let Some(result) = tasks.join_next().await {
            result??;
        }
        Ok(())
    })
}

fn in_a_row(step: Step) -> io::Result<()> {
    apart(Server::start, async |port| {
        for number in 0..50_000 {
            let body = format!("request {number} ").repeat(number % 100);
            let mut reader = step.post(port, "/echo", body.as_bytes()).await?;
            expect(&mut reader, &[head(body.len()), body.into()].concat()).await?;
            expect_eof(reader).await?;
        }
        assert_little_memory()
    })
}

fn to_a_slow_reader(step: Step) -> io::Result<()> {
    apart(Server::start, async |port| {
        // Pages of zeros that are never written to take no memory. Any copy of them does.
        let mut reader = step.post(port, "/slow-reader", &vec![0; GIB]).await?;
        let answer = format!("{GIB} bytes");
        expect(&mut reader, &[head(answer.len()), answer.into()].concat()).await?;
        expect_eof(reader).await?;
        assert_little_memory()
    })
}

fn from_a_fast_sender(step: Step) -> io::Result<()> {
    apart(Server::start, async |port| {
        let mut reader = step.post(port, &format!("/bytes/{GIB}"), b"").await?;
        expect(&mut reader, &head(GIB)).await?;
        // Whole rounds of the pattern, so that each block is like the last.
        let block = Vec::from_iter(pattern().take(251 * 1024));
        for start in (0..GIB).step_by(block.len()) {
            expect(&mut reader, &block[..block.len().min(GIB - start)]).await?;
            // Fall behind, so that the bytes pile up wherever they can.
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
        expect_eof(reader).await?;
        assert_little_memory()
    })
}

fn assert_little_memory() -> io::Result<()> {
    let peak = peak_resident()?;
    assert!(peak < 16 * MIB, "{peak} bytes were resident");
    Ok(())
}

macro_rules! loads {
    ($($load:ident: $reason:literal,)*) => {$(
        mod $load {
            #[test]
            #[ignore = $reason]
            fn v5() -> std::io::Result<()> {
                super::$load(super::Step::V5)
            }

            #[test]
            #[ignore = $reason]
            fn v6() -> std::io::Result<()> {
                super::$load(super::Step::V6)
            }
        }
    )*};
}

loads! {
    at_once: "opens 5,000 connections at once: needs `ulimit -n 20000`",
    in_a_row: "slow: makes 50,000 connections",
    to_a_slow_reader: "slow: sends 1 GiB",
    from_a_fast_sender: "slow: receives 1 GiB",
}

#[test]
#[ignore = "holds 1 GiB in memory"]
fn read_to_end_takes_1_gib_and_no_more() -> io::Result<()> {
    apart(Server::start, async |port| {
        let session = v5_writer::ClientSession::new("127.0.0.1", port);
        let mut reader = session.get(&format!("/bytes/{}", GIB + 1)).await?;
        while reader.read_line().await? != "\r\n" {}

        let error = reader.read_to_end().await.map(drop).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::InvalidData);
        // The failed read has lost nothing, and without one byte the rest is within the limit.
        assert_eq!(reader.read(1).await?, [0][..]);
        assert_eq!(reader.read_to_end().await?.len(), GIB);
        Ok(())
    })
}
