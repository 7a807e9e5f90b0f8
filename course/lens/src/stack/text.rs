//! Stacks as the standard library prints them. That is slow, but adds nothing to a step's build,
//! and the light core takes a stack only once a program has stopped moving.

use std::backtrace::Backtrace;
use std::sync::Arc;

use super::{Depth, Frame};

/// Innermost first: `7: function`, and under it `at file:line:column` if that is known.
pub(crate) type Raw = String;

pub(crate) fn capture(_: Depth) -> Raw {
    Backtrace::force_capture().to_string()
}

pub(super) fn frames(raw: &Raw) -> impl Iterator<Item = Arc<Frame>> {
    let mut lines = raw.lines().map(str::trim).peekable();
    std::iter::from_fn(move || {
        let function = lines.next()?;
        let function = function.split_once(": ").map_or(function, |it| it.1);
        let at = lines.next_if(|line| line.starts_with("at "));
        let (rest, last) = split_number(at.map_or("", |at| &at[3..]));
        Some(Arc::new(match split_number(rest) {
            (file, 0) => Frame::new(function, file, last, 0),
            (file, line) => Frame::new(function, file, line, last),
        }))
    })
}

fn split_number(text: &str) -> (&str, u32) {
    let split = text.rsplit_once(':');
    let split = split.and_then(|(rest, number)| Some((rest, number.parse().ok()?)));
    split.unwrap_or((text, 0))
}
