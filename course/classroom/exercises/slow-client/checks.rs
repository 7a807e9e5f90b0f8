use std::io::{self, ErrorKind};

use probe::Mistake::{LostBytes, SwallowedError, WrongResult};
use probe::{
    Peer, any, any_split, around, expect, expect_bytes, expect_eq, expect_error, expect_ok, note,
    pattern, simulate, with_each_failure,
};
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream, duplex};
use tokio::time::{Duration, Instant, sleep, timeout};

use crate::answer::echo_lines;

probe::exercise! {
    checks: [
        every_line_comes_back,
        a_line_has_a_limit,
        eof_within_a_line_is_an_error,
        errors_are_passed_on,
        a_good_client_may_stay,
        a_slow_client_is_cut_off,
    ],
    demo: demo,
}

fn echo(peer: &Peer) -> io::Result<Vec<u8>> {
    let mut result = Ok(());
    simulate(async { result = echo_lines(peer.socket()).await });
    result.map(|()| peer.received())
}

/// Gives the result, and the milliseconds after which it came.
async fn serve(
    client: impl AsyncFnOnce(&mut DuplexStream) -> io::Result<()>,
) -> (io::Result<()>, u128) {
    let ((socket, mut end), start) = (duplex(4), Instant::now());
    let client = async {
        let _ = client(&mut end).await;
        std::future::pending().await
    };
    tokio::select! {
        biased;
        result = timeout(Duration::from_secs(600), echo_lines(socket)) => {
            expect(WrongResult, result.is_ok(), "After ten minutes, the client still has its place.");
            (result.unwrap_or(Ok(())), start.elapsed().as_millis())
        }
        () = client => unreachable!("the client stays"),
    }
}

async fn after(milliseconds: u64, event: &str) {
    sleep(Duration::from_millis(milliseconds)).await;
    note(&format!("{milliseconds} ms later, the client {event}"));
}

fn every_line_comes_back() {
    let lines = any("the lines", [&b"one\n\n\xff\r\n"[..], b""]);
    let peer = Peer::sending(any_split(lines));
    peer.take_any_amount();
    peer.close();
    expect_bytes(LostBytes, "the echo", echo(&peer), lines);
}

fn a_line_has_a_limit() {
    let length = around("lines of this many bytes", 1024);
    let lines = [pattern(length - 1), vec![b'\n']].concat().repeat(3);
    let peer = Peer::sending([if length > 1024 {
        &lines[..any("of which so many have come", [1025, 1024])]
    } else {
        &lines
    }]);
    if length > 1024 {
        return expect_error(
            WrongResult,
            "echo_lines",
            echo(&peer).map(drop),
            ErrorKind::InvalidData,
        );
    }
    peer.close();
    expect_bytes(LostBytes, "the echo", echo(&peer), lines);
}

fn eof_within_a_line_is_an_error() {
    let peer = Peer::sending([
        b"one\n".to_vec(),
        pattern(any("after this many bytes", [2, 1023])),
    ]);
    peer.close();
    expect_error(
        WrongResult,
        "echo_lines",
        echo(&peer).map(drop),
        ErrorKind::UnexpectedEof,
    );
    expect_bytes(LostBytes, "the echo", Ok(peer.received()), "one\n");
}

fn errors_are_passed_on() {
    let peer = Peer::sending(["one\ntw", "o\n"]);
    peer.close();
    let _ = with_each_failure("echo_lines", || echo(&peer));
}

fn a_good_client_may_stay() {
    simulate(async {
        let (result, time) = serve(async |socket| {
            for _ in 0..3 {
                after(4900, "sends a line").await;
                socket.write_all(b"Hello\n").await?;
                after(4900, "reads the echo").await;
                socket.read_exact(&mut [0; 6]).await?;
            }
            socket.shutdown().await
        })
        .await;
        expect_ok(
            "echo_lines, for a client that is always just in time",
            result,
        );
        expect_eq("the ms after which it returns", time, 6 * 4900);
    });
}

fn a_slow_client_is_cut_off() {
    simulate(async {
        let habit = any(
            "a client that",
            ["says nothing", "trickles", "does not read", "reads in sips"],
        );
        let (result, time) = serve(async |socket| {
            if matches!(habit, "does not read" | "reads in sips") {
                after(1000, "sends a line").await;
                socket
                    .write_all(b"a line that is longer than any buffer here\n")
                    .await?;
            }
            loop {
                after(1999, habit).await;
                match habit {
                    "trickles" => socket.write_all(b"x").await?,
                    "reads in sips" => _ = socket.read_u8().await?,
                    _ => {}
                }
            }
        })
        .await;
        expect_error(SwallowedError, "echo_lines", result, ErrorKind::TimedOut);
        let due = if matches!(habit, "says nothing" | "trickles") {
            5000
        } else {
            6000
        };
        expect_eq("the ms after which it gives up", time, due);
    });
}

fn demo() {
    simulate(async {
        let (result, time) = serve(async |socket| {
            loop {
                after(1999, "sends a byte").await;
                socket.write_all(b"x").await?;
            }
        })
        .await;
        println!("a byte every two seconds: {result:?} after {time} ms");
    });
}
