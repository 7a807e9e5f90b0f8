//! The evidence that the steps are right is in `tests/`, and docs/proofs.md is the guide to it.
//! This library is what its property tests share.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, thread};

pub use fastrand::Rng;

/// One case takes milliseconds. One that takes this long is spinning or deadlocked.
const HANG: Duration = Duration::from_secs(20);

/// Runs `case` with the seeds `0..cases`, and names the first seed that panics or hangs.
///
/// `PROOFS_SCALE=100` in the environment runs a hundred times as many.
pub fn for_each_seed(cases: u64, mut case: impl FnMut(Rng) + Send + 'static) {
    let scale = env::var("PROOFS_SCALE").map_or(Ok(1), |scale| scale.parse::<u64>());
    let seeds = 0..cases * scale.expect("PROOFS_SCALE should be a whole number");
    let (passed, progress) = mpsc::channel();
    let theirs = seeds.clone();
    // No timeout on the case's own thread could end a loop that never yields.
    thread::spawn(move || {
        theirs.into_iter().try_for_each(|seed| {
            case(Rng::with_seed(seed));
            passed.send(())
        })
    });
    for seed in seeds {
        match progress.recv_timeout(HANG) {
            Ok(()) => {}
            Err(RecvTimeoutError::Timeout) => panic!("seed {seed} hangs"),
            Err(RecvTimeoutError::Disconnected) => panic!("seed {seed} fails"),
        }
    }
}

/// One of `choices`, each as likely as the others.
pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}
