//! The real source of v4 and v5, from the connection task up, on a socket that the test controls.
//! A seed decides every split, delay, cancellation and error, and a plain model says what is right.

mod callbacks;
mod fairness;
mod posting;
mod reading;
mod schedule;
mod socket;
mod writing;

mod v4 {
    include!(concat!(env!("OUT_DIR"), "/v4_simulated/mod.rs"));
}

mod v5 {
    include!(concat!(env!("OUT_DIR"), "/v5_simulated/mod.rs"));
}

use std::sync::LazyLock;

use proofs::{Rng, pick};

const KIB: usize = 1024;

/// Bytes that do not repeat, so that one out of place shows. None of them is a line break.
static NOISE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut noise = vec![0; 3 * KIB * KIB];
    Rng::with_seed(0).fill(&mut noise);
    noise.retain(|&byte| byte != b'\n');
    noise
});

/// A size up to `max`. Tiny ones, and those on or next to a limit in the code, come up often.
fn size(rng: &mut Rng, max: usize) -> usize {
    let size = match rng.u8(..4) {
        0 => rng.usize(..4),
        1 => pick(rng, &[16, 48, 64, 128, 256]) * KIB - 1 + rng.usize(..3),
        _ => rng.usize(..=max),
    };
    size.min(max)
}
