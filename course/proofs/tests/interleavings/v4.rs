//! v4's waiter.

include!(concat!(env!("OUT_DIR"), "/v4_loom/mod.rs"));

#[path = "claims.rs"]
mod claims;
#[path = "reuse.rs"]
mod reuse;
