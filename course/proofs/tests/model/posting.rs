//! `post`, against a server that answers at any point of the body.

use std::io::ErrorKind;

use proofs::for_each_seed;
use tokio::io::AsyncReadExt;

use crate::schedule::{simulate, until_idle};
use crate::socket::End;
use crate::v5::session::ClientSession;
use crate::{KIB, NOISE, size};

#[test]
fn post_sends_everything_or_keeps_the_answer_to_a_part() {
    for_each_seed(200, |rng| {
        simulate(rng, async |mut rng, peer| {
            let body = &NOISE[..size(&mut rng, 400 * KIB)];
            let head = format!(
                "POST / HTTP/1.1\r\nHost: peer\r\nContent-Length: {}\r\nConnection: close\r\n\r\n",
                body.len()
            );
            let request = [head.as_bytes(), body].concat();
            let refused = rng.bool();
            let wanted = match refused {
                true => size(&mut rng, request.len() - 1),
                false => request.len(),
            };
            let answer = &NOISE[..=size(&mut rng, 300 * KIB)];

            let serve = async {
                while peer.wire().sent.len() < wanted {
                    let left = wanted - peer.wire().sent.len();
                    peer.act(|wire| wire.room = size(&mut rng, left));
                    until_idle().await;
                }
                peer.act(|wire| {
                    wire.segments = answer.chunks(50 * KIB).map(Vec::from).collect();
                    wire.end = Some(if refused { End::Reset } else { End::Eof });
                    wire.broken = true;
                });
            };
            let post = async {
                let session = ClientSession::new("peer", 80);
                let mut reader = session.post("/", body).await.unwrap();
                assert!(peer.wire().sent == request[..wanted], "post returned early");
                let mut got = Vec::new();
                let end = AsyncReadExt::read_to_end(&mut reader, &mut got).await;
                assert!(got == answer, "{} of {} bytes", got.len(), answer.len());
                let error = end.err().map(|error| error.kind());
                assert_eq!(error, refused.then_some(ErrorKind::ConnectionReset));
            };
            tokio::join!(serve, post);
        });
    });
}
