//! Writing has to wait for the peer, and the two halves live apart.

use std::io::{self, ErrorKind};
use std::pin::pin;
use std::task::{Context, Waker};

use contract::{accept_one, draft_fails, guard, trace_of_split, wget_works};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use v5_writer::{Reader, Writer, open_connection};

const KIB: usize = 1024;
/// More than the kernel's buffers take.
const LARGE: usize = 32 * KIB * KIB;

async fn connect() -> ((Reader, Writer), TcpStream) {
    accept_one(async |port| open_connection("127.0.0.1", port).await).await
}

async fn heard(peer: &mut TcpStream) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    guard(peer.read_to_end(&mut bytes)).await?;
    Ok(bytes)
}

fn must_wait(future: impl Future) -> bool {
    pin!(future)
        .poll(&mut Context::from_waker(Waker::noop()))
        .is_pending()
}

#[test]
fn without_drain_the_queue_swells() {
    draft_fails("no_drain", "the queue passed 8 MiB and was still growing");
}

#[test]
fn a_get_never_resumes_writing_and_its_connection_ends_at_eof() {
    let trace = trace_of_split(env!("CARGO_BIN_EXE_v5-writer"));
    assert!(!trace.contains("resume_writing"), "{trace}");
    assert!(trace.contains("connection:connection_lost"), "{trace}");
}

#[test]
fn wget_fetches_at_once() {
    wget_works("wget_v5");
}

#[tokio::test]
async fn drain_waits_from_the_high_watermark_to_the_low_one() -> io::Result<()> {
    let ((_reader, mut writer), mut peer) = connect().await;
    writer.write(&[0; 64 * KIB])?;
    assert!(!must_wait(writer.drain()) && must_wait(writer.flush()));
    writer.write(&[0])?;
    assert!(must_wait(writer.drain()));

    writer.write(&vec![0; LARGE])?;
    tokio::spawn(async move { heard(&mut peer).await });
    guard(writer.drain()).await?;
    assert!(writer.queued() <= 16 * KIB);
    guard(writer.flush()).await?;
    assert_eq!(writer.queued(), 0);
    Ok(())
}

#[tokio::test]
async fn a_reset_ends_drain_and_later_writes() -> io::Result<()> {
    let ((mut reader, mut writer), peer) = connect().await;
    writer.write(&vec![0; LARGE])?;
    peer.set_zero_linger()?;
    drop(peer);

    let kind = guard(writer.drain()).await.unwrap_err().kind();
    assert_eq!(writer.write(b"x").unwrap_err().kind(), kind);
    guard(reader.read(1)).await.unwrap_err();
    guard(writer.close()).await.unwrap_err();
    Ok(())
}

#[tokio::test]
async fn write_eof_follows_the_queue_and_leaves_reading_open() -> io::Result<()> {
    let ((mut reader, mut writer), mut peer) = connect().await;
    writer.write(&vec![0; LARGE])?;
    writer.write_eof();
    assert_eq!(
        writer.write(b"x").unwrap_err().kind(),
        ErrorKind::BrokenPipe
    );
    assert_eq!(heard(&mut peer).await?.len(), LARGE);

    peer.write_all(b"!").await?;
    assert_eq!(guard(reader.read(1)).await?, "!");
    Ok(())
}

#[tokio::test]
async fn the_peers_eof_leaves_writing_open() -> io::Result<()> {
    let ((mut reader, mut writer), mut peer) = connect().await;
    peer.shutdown().await?;
    assert_eq!(guard(reader.read(1)).await?, "");
    writer.write(b"still here")?;
    guard(writer.close()).await?;
    assert_eq!(heard(&mut peer).await?, b"still here");
    Ok(())
}

#[tokio::test]
async fn the_peers_eof_closes_a_connection_that_has_no_writer() -> io::Result<()> {
    let ((_reader, writer), mut peer) = connect().await;
    drop(writer);
    peer.shutdown().await?;
    assert_eq!(heard(&mut peer).await?, b"");
    Ok(())
}

#[tokio::test]
async fn close_flushes_first() -> io::Result<()> {
    let ((mut reader, mut writer), mut peer) = connect().await;
    writer.write(&vec![0; LARGE])?;
    let hear_and_close = async move { heard(&mut peer).await };
    let (closed, heard) = tokio::join!(guard(writer.close()), hear_and_close);
    closed?;
    assert_eq!(heard?.len(), LARGE);
    assert_eq!(guard(reader.read(1)).await?, "");
    Ok(())
}

#[tokio::test]
async fn the_connection_lasts_until_both_halves_are_dropped() -> io::Result<()> {
    let ((reader, mut writer), mut peer) = connect().await;
    drop(reader);
    writer.write(b"alone")?;
    guard(writer.flush()).await?;
    drop(writer);
    assert_eq!(heard(&mut peer).await?, b"alone");
    Ok(())
}

#[tokio::test]
async fn read_line_keeps_what_follows_the_line() -> io::Result<()> {
    let ((mut reader, _writer), mut peer) = connect().await;
    peer.write_all(b"one\r\n\ntw").await?;
    assert_eq!(guard(reader.read_line()).await?, "one\r\n");
    assert_eq!(guard(reader.read_line()).await?, "\n");
    assert!(must_wait(reader.read_line()));

    peer.write_all(b"o\ntail").await?;
    drop(peer);
    for expected in ["two\n", "tail", ""] {
        assert_eq!(guard(reader.read_line()).await?, expected);
    }
    Ok(())
}

#[tokio::test]
async fn read_line_has_a_limit() -> io::Result<()> {
    let ((mut reader, _writer), mut peer) = connect().await;
    let line = "x".repeat(KIB * KIB) + "\n";
    tokio::spawn(async move {
        peer.write_all(format!("{line}{}", &line[..KIB * KIB]).as_bytes())
            .await
    });
    assert_eq!(
        guard(reader.read_line())
            .await
            .map(drop)
            .unwrap_err()
            .kind(),
        ErrorKind::InvalidData
    );

    // Nothing is lost. Without its first byte, the line just fits, and so does the tail.
    reader.read(1).await?;
    assert_eq!(guard(reader.read_line()).await?.len(), KIB * KIB);
    assert_eq!(guard(reader.read_line()).await?.len(), KIB * KIB);
    Ok(())
}

#[tokio::test]
async fn the_halves_work_with_tokios_traits() -> io::Result<()> {
    let ((mut reader, mut writer), mut peer) = connect().await;
    tokio::spawn(async move {
        let (mut from, mut to) = peer.split();
        tokio::io::copy(&mut from, &mut to).await
    });
    let bytes = Vec::from_iter(test_server::pattern().take(3_000_000));
    let send = async {
        writer.write_all(&bytes).await?;
        assert!(writer.queued() <= 128 * KIB);
        AsyncWriteExt::flush(&mut writer).await?;
        assert_eq!(writer.queued(), 0);
        writer.shutdown().await
    };
    let mut echoed = Vec::new();
    guard(async { tokio::try_join!(send, tokio::io::copy(&mut reader, &mut echoed)) }).await?;
    assert!(echoed == bytes);
    Ok(())
}
