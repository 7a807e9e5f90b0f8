//! This step changes files that earlier steps introduced. Their tests must still pass on it.

extern crate v5_writer as v1_protocol;
extern crate v5_writer as v3_waiter;
extern crate v5_writer as v4_reader;

#[path = "../../v3-waiter/tests/futures.rs"]
mod futures;
#[path = "../../v4-reader/tests/reader.rs"]
mod reader;
#[path = "../../v1-protocol/tests/transport.rs"]
mod transport;
#[path = "../../v4-reader/tests/waiter.rs"]
mod waiter;
