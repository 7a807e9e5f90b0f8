//! The course's content: the exercises, as their folders describe them.

pub mod catalog;
mod edit;
pub mod exercise;
pub mod frozen;
pub mod mutation;
mod surroundings;
