use std::io::ErrorKind::BrokenPipe;

use probe::Mistake::{CancelUnsafe, SwallowedError, WrongResult};
use probe::{
    Peer, Text, any, expect_bytes, expect_eq, expect_error, expect_ok, expect_same, note, pattern,
    simulate,
};
use tokio::io::{AsyncReadExt, duplex};
use tokio::time::{Duration, Instant, sleep};

use crate::answer::upload;

probe::exercise! {
    checks: [
        a_quick_upload_is_whole,
        a_slow_upload_is_whole_and_reported,
        a_failed_write_is_an_error,
    ],
    demo: demo,
}

/// The socket takes 10 bytes, and 10 more after each pause. Gives each report, and its time.
async fn upload_slowly(body: &[u8], pause: u64) -> Vec<(u128, usize)> {
    let ((socket, mut server), start, mut reports) = (duplex(10), Instant::now(), Vec::new());
    let receive = async {
        let (mut got, mut piece) = (Vec::new(), [0; 10]);
        loop {
            sleep(Duration::from_millis(pause)).await;
            match expect_ok("the server's read", server.read(&mut piece).await) {
                0 => return got,
                count => got.extend(&piece[..count]),
            }
            note(&format!("the server has {} bytes", got.len()));
            let mistake = if start.elapsed().as_secs() > 0 {
                CancelUnsafe
            } else {
                WrongResult
            };
            let due = &body[..got.len().min(body.len())];
            expect_same(
                mistake,
                "what the server has got",
                Text::of(&got),
                Text::of(due),
            );
        }
    };
    let send = async {
        let report = |bytes| reports.push((start.elapsed().as_millis(), bytes));
        expect_ok("upload", upload(socket, body, report).await);
        start.elapsed().as_millis()
    };
    let (got, time) = tokio::join!(receive, send);
    expect_bytes(WrongResult, "what the server got", Ok(got), body);
    expect_eq(
        "the ms after which `upload` returns",
        time,
        (body.len() as u128 / 10 - 1) * u128::from(pause),
    );
    reports
}

fn a_quick_upload_is_whole() {
    simulate(async {
        let (peer, body) = (Peer::default(), pattern(any("this many bytes", [40, 1, 0])));
        peer.take_any_amount();
        let mut reports = Vec::new();
        let result = upload(peer.socket(), &body, |bytes| reports.push(bytes)).await;
        expect_bytes(
            WrongResult,
            "what the server got",
            result.map(|()| peer.received()),
            &body,
        );
        expect_eq("the reports, when no time has passed", reports, vec![]);
    });
}

fn a_slow_upload_is_whole_and_reported() {
    simulate(async {
        let body: Vec<u8> = (b'!'..).take(90).collect();
        let (body, pause, reports) = match any("the connection", ["slow", "stalled"]) {
            "slow" => (&body[..], 307, vec![(1000, 40), (2000, 70)]),
            _ => (&body[..20], 3500, vec![(1000, 10), (2000, 10), (3000, 10)]),
        };
        expect_eq(
            "the reports, each with its time in ms",
            upload_slowly(body, pause).await,
            reports,
        );
    });
}

fn a_failed_write_is_an_error() {
    simulate(async {
        let (socket, server) = duplex(10);
        let hang_up = async {
            sleep(Duration::from_millis(any(
                "the server leaving after this many ms",
                [0, 1500],
            )))
            .await;
            drop(server);
        };
        let (result, ()) = tokio::join!(upload(socket, &[b'x'; 50], |_| {}), hang_up);
        expect_error(SwallowedError, "upload", result, BrokenPipe);
    });
}

fn demo() {
    simulate(async {
        for (time, bytes) in upload_slowly(&pattern(120), 307).await {
            println!("after {time} ms: {bytes} of 120 bytes");
        }
    });
}
