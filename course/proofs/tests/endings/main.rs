//! How a connection ends, on real sockets and on both runtimes. A call that returned `Ok` is not
//! undone by a later drop, and a failure is never an empty success.

#![allow(clippy::unwrap_used, reason = "these helpers run only in tests")]
#![allow(
    clippy::duplicate_mod,
    reason = "the same claims are made of several steps"
)]

/// Makes two tests of each function, one for each kind of runtime.
macro_rules! on_both_runtimes {
    ($($(#[$attribute:meta])* async fn $name:ident() $body:block)*) => {$(
        mod $name {
            use super::*;

            #[tokio::test(flavor = "current_thread")]
            $(#[$attribute])*
            async fn current_thread() $body

            #[tokio::test(flavor = "multi_thread", worker_threads = 2)]
            $(#[$attribute])*
            async fn multi_thread() $body
        }
    )*};
}

mod halves;
mod peer;

#[path = "."]
mod v4 {
    use v4_reader::ClientSession;

    mod gets;

    async fn first_byte(reader: &mut v4_reader::Reader) -> u8 {
        reader.read(1).await.unwrap()[0]
    }
}

#[path = "."]
mod v5 {
    use v5_writer::ClientSession;

    mod gets;
    mod posts;

    async fn first_byte(reader: &mut v5_writer::Reader) -> u8 {
        reader.read(1).await.unwrap()[0]
    }
}

#[path = "."]
mod v6 {
    use v6_streams::ClientSession;

    mod gets;
    mod posts;

    async fn first_byte(reader: &mut v6_streams::Reader) -> u8 {
        tokio::io::AsyncReadExt::read_u8(reader).await.unwrap()
    }
}
