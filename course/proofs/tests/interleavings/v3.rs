//! v3's waiter.

include!(concat!(env!("OUT_DIR"), "/v3_loom/mod.rs"));

#[path = "claims.rs"]
mod claims;
