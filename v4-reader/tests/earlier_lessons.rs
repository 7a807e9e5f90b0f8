//! This step changes files that earlier steps introduced. Their tests must still pass on it.

extern crate v4_reader as v1_protocol;
extern crate v4_reader as v3_waiter;

#[path = "../../v3-waiter/tests/futures.rs"]
mod futures;
#[path = "../../v1-protocol/tests/transport.rs"]
mod transport;
