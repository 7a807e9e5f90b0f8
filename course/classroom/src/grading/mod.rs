//! Handing answers in, and grading a class. It builds on `work`.

pub mod grade;
mod gradebook;
pub mod handin;
