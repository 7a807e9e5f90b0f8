//! One test program for the whole crate, since each takes a while to link.

mod binary;
mod chapters;
mod hello;
mod server;
mod steps;
