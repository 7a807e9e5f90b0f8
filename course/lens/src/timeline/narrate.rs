//! Says in a sentence what an event means.

use super::html::size;
use crate::{Cause, Event, MAIN};

impl Event {
    /// What went wrong, if this is the end of a connection that did not close cleanly.
    pub(super) fn failure(&self) -> Option<&str> {
        // The steps' first edition, which stored exercises build on, traces only `ok`.
        let failed = self.fields.starts_with("result=Err") || self.field("ok") == Some("false");
        (failed && self.name == "connection_lost").then_some(&self.fields)
    }
}

/// Text with `code` in it. It is empty for an event that only its program knows the meaning of.
pub fn narrate(event: &Event, earlier: &[&Event]) -> String {
    let sentence = of_a_task(event, earlier).or_else(|| of_a_step(event));
    sentence.unwrap_or_default()
}

fn of_a_task(event: &Event, earlier: &[&Event]) -> Option<String> {
    let task = name(&event.lane);
    let sentence = match &event.name[..] {
        "spawn" => format!("{task} is spawned. It does nothing until its first poll."),
        "poll" => {
            let own = earlier.iter().rev().filter(|it| it.lane == event.lane);
            let mut own = own.map(|it| &it.name[..]);
            match own.find(|name| matches!(*name, "spawn" | "Pending" | "Ready")) {
                Some("Ready") => {
                    "a new `block_on` starts the runtime again, and polls a new future.".into()
                }
                Some("Pending") => format!(
                    "the runtime polls {task} again. It goes on from the `.await` where it stopped."
                ),
                Some(_) => format!("the runtime polls {task} for the first time."),
                None if earlier.is_empty() && event.lane == MAIN => {
                    "`block_on` polls main's future, which runs only while it is polled.".into()
                }
                None => format!("the runtime polls {task}."),
            }
        }
        "Pending" if event.lost_its_waker() => format!(
            "{task} answers `Pending`, and nobody has kept its waker. Nothing can ask for another poll."
        ),
        "Pending" => format!(
            "{task} cannot go on yet. It has left its waker behind, and gives the thread back."
        ),
        "wake" => match event.cause()? {
            Cause::Task(lane) if lane == event.lane => {
                format!("{task} wakes itself, which asks for one more poll.")
            }
            Cause::Task(lane) => format!(
                "{} wakes {task}. That runs nothing yet: it asks for a poll.",
                name(&lane)
            ),
            Cause::Timer => format!("a timer is due, so the runtime wakes {task}."),
            Cause::Socket => format!("a socket is ready, so the runtime wakes {task}."),
            Cause::Thread => format!("a thread outside the runtime wakes {task}."),
            Cause::Runtime => format!("the runtime wakes {task}."),
        },
        "Ready" if event.lane == MAIN => "main's future is done, so `block_on` returns.".into(),
        "Ready" => format!("{task} is done."),
        "dropped" if event.number("polls")? == 0 => {
            format!("{task} is dropped before its first poll. Not a line of it has run.")
        }
        "dropped" => {
            format!("{task} is dropped where it waits, with all that it holds. It never finishes.")
        }
        "panicked" => format!("{task} panics, which ends it."),
        _ => return None,
    };
    let mut letters = sentence.chars();
    Some(letters.next()?.to_uppercase().chain(letters).collect())
}

fn name(lane: &str) -> &str {
    if lane == "connection" {
        "the connection task"
    } else {
        lane
    }
}

/// The `trace!` lines of the six steps and their drafts.
fn of_a_step(event: &Event) -> Option<String> {
    let amount = |key| event.number(key).map(size);
    let is_empty = event.number("bytes") == Some(0);
    let sentence = match &event.name[..] {
        "connection_made" => "The socket is connected, and the protocol is given its transport.",
        "sent" => &format!(
            "The socket takes {}, and the kernel sends them on.",
            amount("bytes")?
        ),
        "data_received" => &format!(
            "{} arrived, and the protocol is called with them.",
            amount("bytes")?
        ),
        "eof_received" => "A read gave 0 bytes: the server will send nothing more.",
        "connection_lost" => match event.failure() {
            None => "The connection has ended cleanly. This is the protocol's last callback.",
            Some(error) if error.contains("Reset") => {
                "The server has reset the connection. There was no EOF, so what arrived may not be all."
            }
            Some(_) => "The connection has failed. The protocol's last callback gets the error.",
        },
        "pause_reading" => {
            "The buffer is full, so the transport stops reading. TCP will slow the server."
        }
        "resume_reading" => "The buffer has room again, so the transport goes back to reading.",
        "resume_writing" => {
            "The queue is at or under its low watermark. A writer that waits may go on."
        }
        "feed" => &format!(
            "The bytes go into the reader's buffer, which now holds {}.",
            amount("buffered")?
        ),
        "take" if is_empty => {
            "The buffer is empty and no more will come, so the read gives 0 bytes: EOF."
        }
        "take" => &format!(
            "The read takes {} out of the buffer, which leaves {}.",
            amount("bytes")?,
            amount("buffered")?
        ),
        "write" => &format!(
            "`write` returns at once. The queue now holds {}.",
            amount("queued")?
        ),
        "read" if is_empty => "The read gives 0 bytes: the server has closed.",
        "read" => &format!(
            "A read takes {} straight from the socket.",
            amount("bytes")?
        ),
        "write_failed" => {
            "The socket refuses a write. Nothing more can be sent, but reading goes on."
        }
        "timed_out" if event.number("lost") == Some(0) => {
            "The timer won. The read's future is dropped, and nothing is lost."
        }
        "timed_out" => &format!(
            "The timer won. The read's future is dropped, and {} are lost with it.",
            amount("lost")?
        ),
        _ => return None,
    };
    Some(sentence.to_owned())
}
