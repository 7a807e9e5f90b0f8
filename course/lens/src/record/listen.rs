//! Reads tokio's spans and events, which it emits when it is built with `--cfg tokio_unstable`.
//!
//! A `runtime.spawn` span is a task, and entering it is a poll.

use std::fmt::Debug;

use tracing::field::{Field, Visit};
use tracing::span::Attributes;
use tracing::{Event, Metadata};

use super::notes;
use super::state::{Lock, SEES_TASKS, Span, with};
use super::task::Role;
use crate::stack;

const WAKER: &str = "tokio::task::waker";
const POLL: &str = "runtime::resource::poll_op";
const UPDATE: &str = "runtime::resource::state_update";

/// Everything else stays switched off, and costs next to nothing.
pub(super) fn is_wanted(metadata: &Metadata) -> bool {
    let module = metadata.module_path().unwrap_or_default();
    let is_lock =
        module.starts_with("tokio::sync::mutex") || module.starts_with("tokio::sync::rwlock");
    match (metadata.name(), metadata.target()) {
        ("runtime.spawn" | "runtime.resource.async_op", _) | (_, WAKER | POLL) => SEES_TASKS,
        ("runtime.resource", _) | (_, UPDATE) => SEES_TASKS && is_lock,
        _ if module.starts_with("tokio::") => false,
        _ => metadata.is_event() && metadata.file().is_some_and(stack::is_own),
    }
}

pub(super) fn new_span(id: u64, span: &Attributes) -> Option<()> {
    let mut fields = Fields::default();
    span.record(&mut fields);
    let at = || stack::place(&fields.file, fields.line);
    let span = match span.metadata().name() {
        "runtime.spawn" => return new_task(id, &fields),
        "runtime.resource" => Span::Lock(Lock {
            made_at: at(),
            holders: Vec::new(),
            promised: 0,
            movable: false,
        }),
        _ => Span::Operation {
            task: None,
            owned: fields.owned,
        },
    };
    with(|recorder, _| recorder.spans.insert(id, span).map(drop))
}

fn new_task(id: u64, fields: &Fields) -> Option<()> {
    let at = stack::place(&fields.file, fields.line);
    with(|recorder, here| {
        // A worker thread is a blocking job. A task starts one by calling `block_in_place`.
        if fields.worker {
            recorder.tasks.get_mut(&here.task()?)?.in_place = true;
        } else if !recorder
            .options
            .server
            .is_some_and(|folder| at.file.contains(folder))
        {
            recorder.spawn(here, id, fields.role?, at);
            recorder.tasks.get_mut(&id)?.is_empty = fields.size <= 1;
        }
        None
    })
}

pub(super) fn event(event: &Event) -> Option<()> {
    let target = event.metadata().target();
    if !matches!(target, WAKER | POLL | UPDATE) {
        return notes::hear(event);
    }
    let mut fields = Fields::default();
    event.record(&mut fields);
    with(|recorder, here| match (target, fields.op) {
        (WAKER, Op::Clone) => recorder.cloned(here, fields.task).map(drop),
        (WAKER, Op::Drop) => recorder.dropped(here, fields.task),
        (WAKER, op) => recorder.woken(here, fields.task, op == Op::Wake),
        (POLL, _) => here.operation().map(|it| it.ready = fields.yes),
        _ => recorder.guard(here, fields.yes?),
    })
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Op {
    Clone,
    Drop,
    Wake,
    #[default]
    WakeByRef,
}

#[derive(Default)]
struct Fields {
    file: String,
    line: u32,
    task: u64,
    size: u64,
    op: Op,
    role: Option<Role>,
    worker: bool,
    owned: bool,
    /// Whether an operation is ready, or a guard was made.
    yes: Option<bool>,
}

impl Visit for Fields {
    fn record_u64(&mut self, field: &Field, value: u64) {
        match field.name() {
            "loc.line" => self.line = value as u32,
            "size.bytes" => self.size = value,
            "task.id" => self.task = value,
            _ => {}
        }
    }

    fn record_bool(&mut self, _: &Field, value: bool) {
        self.yes = Some(value);
    }

    fn record_str(&mut self, field: &Field, value: &str) {
        match (field.name(), value) {
            ("loc.file", _) => self.file = value.to_owned(),
            ("op", "waker.clone") => self.op = Op::Clone,
            ("op", "waker.drop") => self.op = Op::Drop,
            ("op", "waker.wake") => self.op = Op::Wake,
            ("source", _) => self.owned = value.ends_with("_owned"),
            ("current_readers.op", _) => self.yes = Some(value == "add"),
            _ => {}
        }
    }

    fn record_debug(&mut self, field: &Field, value: &dyn Debug) {
        match field.name() {
            "fn" => self.worker = format!("{value:?}").contains("multi_thread::worker::"),
            "kind" => {
                self.role = Some(match &format!("{value:?}")[..] {
                    "block_on" => Role::Untraced,
                    "blocking" => Role::Job,
                    _ => Role::Spawned,
                });
            }
            _ => {}
        }
    }
}
