//! One check, many runs: each size, split, failure, cancellation and order of two threads.

pub(crate) mod cancel;
pub(crate) mod choice;
pub(crate) mod failure;
pub(crate) mod race;
pub(crate) mod sizes;
