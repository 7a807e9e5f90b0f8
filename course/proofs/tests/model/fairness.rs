//! A loop of calls that never have to wait must still let other tasks run.

use std::io;

use proofs::Rng;
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use crate::schedule::{simulate, until_idle};
use crate::v5::reader::Reader;
use crate::v5::streams::open_connection;
use crate::v5::writer::Writer;

/// Far more calls than tokio's budget allows in one poll.
const CALLS: usize = 1000;

fn assert_yields<T>(mut call: impl AsyncFnMut(&mut Reader, &mut Writer) -> io::Result<T>) {
    simulate(Rng::with_seed(0), async |_, peer| {
        let (mut reader, mut writer) = open_connection("peer", 80).await.expect("a connection");
        peer.act(|wire| wire.segments.push_back(vec![b'\n'; CALLS]));
        until_idle().await;

        let other = tokio::spawn(async {});
        for _ in 0..CALLS {
            call(&mut reader, &mut writer).await.expect("no error");
        }
        assert!(other.is_finished(), "the other task starves");
    });
}

#[test]
fn read_line_yields() {
    assert_yields(async |reader, _| reader.read_line().await);
}

#[test]
fn poll_read_yields() {
    assert_yields(async |reader, _| reader.read_u8().await);
}

#[test]
fn drain_yields() {
    assert_yields(async |_, writer| writer.drain().await);
}

#[test]
fn poll_write_yields() {
    assert_yields(async |_, writer| writer.write_u8(0).await);
}
