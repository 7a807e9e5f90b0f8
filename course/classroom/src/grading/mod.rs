//! Handing exercises out and answers in, and grading a class. It builds on `work`.

mod clues;
mod download;
mod enrol;
pub mod grade;
pub mod handin;
pub mod handout;
mod judge;
mod report;
mod roster;
mod student;
mod text;
