//! From an answer's text to a verdict. It builds on `content`.

pub mod answer;
pub mod checker;
mod compile_error;
mod compiler;
pub mod demo;
mod interrupt;
mod kit;
mod manual;
pub mod mutate;
mod sandbox;
mod sources;
pub mod toolchain;
pub mod verdict;
pub mod verify;
mod waits;
