//! Says in a sentence what each event of a timeline means.

use crate::diagram::size;
use crate::trace::Trace;

/// Markdown for the event at `index`.
pub fn narrate(trace: &Trace, index: usize) -> String {
    let event = &trace.events[index];
    let amount = |key| event.number(key).map_or("nothing".to_owned(), size);
    let mut earlier = trace.events[..index]
        .iter()
        .rev()
        .map(|event| &event.name[..]);
    let last_answer = earlier.find(|name| matches!(*name, "Pending" | "Ready"));
    let sentence = match &event.name[..] {
        "poll" => match last_answer {
            None => {
                "`block_on` polls main's future for the first time. Until now it has done nothing."
            }
            Some("Ready") => "A new `block_on` starts the runtime again, and polls a new future.",
            Some(_) => {
                "The runtime polls main again. It goes on from the `.await` where it stopped."
            }
        },
        "Pending" if event.lost_its_waker() => {
            "Main answers `Pending`, and **nobody has kept its waker**. Nothing can ask for another poll."
        }
        "Pending" => {
            "Main cannot go on yet. It has left its waker behind, and gives the thread back."
        }
        "wake" if event.actor().is_none() => {
            "The runtime calls main's waker: the socket is ready, a timer is due, or main had only yielded."
        }
        "wake" if event.actor().as_ref() == Some(&event.lane) => {
            "Main's waker is called while main itself is running, which asks for one more poll."
        }
        "wake" => {
            "The connection task calls main's waker. That runs nothing yet: it asks for a poll."
        }
        "Ready" => "Main's future is done, so `block_on` returns. No task runs until the next one.",
        "connection_made" => "The socket is connected, and the protocol is given its transport.",
        "sent" => &format!(
            "The socket takes {}, and the kernel sends them on.",
            amount("bytes")
        ),
        "data_received" => &format!(
            "{} arrived, and the protocol is called with them.",
            amount("bytes")
        ),
        "eof_received" => "A read gave 0 bytes: the server will send nothing more.",
        "connection_lost" => "The connection is over. This is the protocol's last callback.",
        "pause_reading" => {
            "The buffer is full, so the transport stops reading. TCP will slow the server."
        }
        "resume_reading" => "The buffer has room again, so the transport goes back to reading.",
        "resume_writing" => {
            "The queue is at or under its low watermark. A writer that waits may go on."
        }
        "feed" => &format!(
            "The bytes go into the reader's buffer, which now holds {}.",
            amount("buffered")
        ),
        "take" => &format!(
            "Main takes bytes out of the buffer, which leaves {}.",
            amount("buffered")
        ),
        "write" => &format!(
            "`write` returns at once. The queue now holds {}.",
            amount("queued")
        ),
        "read" if event.number("bytes") == Some(0) => {
            "The read gives 0 bytes: the server has closed."
        }
        "read" => &format!("Main reads {} straight from the socket.", amount("bytes")),
        "write_failed" => {
            "The socket refuses a write. Nothing more can be sent, but reading goes on."
        }
        "timed_out" => "The timer won. The read's future is dropped, with all that it held.",
        _ => "",
    };
    sentence.to_owned()
}
