//! Draws a [`Recording`](crate::Recording): a lane for every task, and a row for every event.
//!
//! [`page`] is a file that stands alone. The book puts the same [`player`] into its chapters.

mod diagram;
pub mod highlight;
pub mod html;
mod lanes;
mod narrate;
mod page;
mod rows;
mod run;
mod shapes;

pub use page::{CSS, SCRIPT, gallery, page, picture, player};
pub use run::{End, Run};
