//! `cargo class run --trace`: the main task's polls and wakes, and the steps' `trace!` lines.

use std::fmt::Debug;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Wake, Waker};

use tracing::field::Field;
use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Metadata, Subscriber};

use crate::note;

pub(crate) fn poll_aloud(future: Pin<&mut dyn Future<Output = ()>>, cx: &Context) -> Poll<()> {
    note("main task: poll");
    let waker = Waker::from(Arc::new(Loud(cx.waker().clone())));
    let poll = future.poll(&mut Context::from_waker(&waker));
    note(match poll {
        Poll::Ready(()) => "main task: Ready",
        Poll::Pending => "main task: Pending",
    });
    poll
}

struct Loud(Waker);

impl Wake for Loud {
    fn wake(self: Arc<Self>) {
        note("main task: wake");
        self.0.wake_by_ref();
    }
}

/// Turns each `trace!` of the answer's crate into an event.
pub(crate) struct Notes;

impl Subscriber for Notes {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.is_event() && metadata.target().starts_with("answer")
    }

    fn event(&self, event: &Event) {
        let module = event.metadata().target().rsplit("::").next();
        let mut line = format!("  {}:", module.unwrap_or_default());
        event.record(&mut |field: &Field, value: &dyn Debug| {
            line += &match field.name() {
                "message" => format!(" {value:?}"),
                name => format!(" {name}={value:?}"),
            }
        });
        note(&line);
    }

    fn new_span(&self, _: &Attributes) -> Id {
        Id::from_u64(1)
    }
    fn record(&self, _: &Id, _: &Record) {}
    fn record_follows_from(&self, _: &Id, _: &Id) {}
    fn enter(&self, _: &Id) {}
    fn exit(&self, _: &Id) {}
}
