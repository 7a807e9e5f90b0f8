//! From an answer's text to a verdict. It builds on `content`.

pub mod answer;
pub mod checker;
mod child;
mod compile_error;
pub mod kit;
mod sandbox;
mod sources;
pub mod verdict;
pub mod verify;
