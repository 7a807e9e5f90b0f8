//! Collects the events of a run, and writes them to stderr in lanes and to a file for the book.
//!
//! Polls and wakes come from [`traced`](crate::traced()). All else comes from the steps' own
//! `trace!` lines.

use std::fmt::Debug;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Instant;

use tracing::field::Field;
use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Metadata, Subscriber};

use crate::console;

/// The environment variable that names a file for the events, one tab-separated line each.
const FILE_VARIABLE: &str = "STEP_TRACE_FILE";

/// A file and a line in it.
pub(crate) type Source = (&'static str, u32);

static TRACE: OnceLock<Mutex<Trace>> = OnceLock::new();

struct Trace {
    show: bool,
    file: Option<File>,
    start: Instant,
    /// The spawned tasks, in the order that they were first heard from.
    tasks: Vec<tokio::task::Id>,
    /// `traced` sees a `Pending` or a wake, but not the line that caused it. A step points that line
    /// out with an event of the same name, and the two are shown as one.
    pointer: Option<(String, Source)>,
}

/// Begins to trace, if `show` or the environment asks for it.
pub(crate) fn start(show: bool) -> io::Result<()> {
    let file = std::env::var_os(FILE_VARIABLE)
        .map(File::create)
        .transpose();
    let file = file.map_err(|error| io::Error::other(format!("{FILE_VARIABLE}: {error}")))?;
    if show {
        row("MAIN TASK", "CONNECTION TASK", "SOURCE");
    } else if file.is_none() {
        return Ok(());
    }
    let trace = Trace {
        show,
        file,
        start: Instant::now(),
        tasks: Vec::new(),
        pointer: None,
    };
    TRACE.get_or_init(|| Mutex::new(trace));
    tracing::subscriber::set_global_default(Steps).map_err(io::Error::other)
}

pub(crate) fn main_task(name: &str, fields: &str, source: Source) {
    with(|trace| trace.record("main", name, fields, source));
}

/// Records a wake of the main task, which may come `during_poll` of that same task.
pub(crate) fn wake(during_poll: bool, source: Source) {
    with(|trace| {
        let outside_tasks = if during_poll { "main" } else { "runtime" };
        let by = trace.current_task().unwrap_or(outside_tasks.into());
        trace.record(
            "main",
            "wake",
            &format!("by={}", by.replace(' ', "_")),
            source,
        );
    });
}

fn with(action: impl FnOnce(&mut Trace)) {
    if let Some(trace) = TRACE.get() {
        action(&mut trace.lock().unwrap_or_else(PoisonError::into_inner));
    }
}

impl Trace {
    /// The lane of the spawned task that is running. The future in `block_on` is not one.
    fn current_task(&mut self) -> Option<String> {
        let id = tokio::task::try_id()?;
        if !self.tasks.contains(&id) {
            self.tasks.push(id);
        }
        Some(match self.tasks.iter().position(|&task| task == id)? {
            0 => "connection".into(),
            index => format!("connection {}", index + 1),
        })
    }

    fn record(&mut self, lane: &str, name: &str, fields: &str, source: Source) {
        let pointer = self.pointer.take().filter(|pointer| pointer.0 == name);
        let (path, line) = pointer.map_or(source, |pointer| pointer.1);
        if let Some(file) = &mut self.file {
            let micros = self.start.elapsed().as_micros();
            let event = format!("{micros}\t{lane}\t{name}\t{path}\t{line}\t{fields}\n");
            // A full disk should cost the trace, not the run.
            let _ = file.write_all(event.as_bytes());
        }
        if self.show {
            let event = format!("{name} {fields}");
            let source = format!(
                "{}:{line}",
                Path::new(path).file_name().unwrap_or_default().display()
            );
            match lane.strip_prefix("connection") {
                None => row(&event, "", &source),
                Some("") => row("", &event, &source),
                Some(number) => row("", &format!("#{} {event}", number.trim()), &source),
            }
        }
    }
}

fn row(main: &str, connection: &str, source: &str) {
    console::say(&format!("{main:<25} | {connection:<28} | {source}"));
}

/// Hears the steps' `trace!` lines. The steps use no spans.
struct Steps;

impl Subscriber for Steps {
    fn enabled(&self, _: &Metadata) -> bool {
        true
    }

    fn event(&self, event: &Event) {
        let (mut name, mut fields) = (String::new(), Vec::new());
        event.record(&mut |field: &Field, value: &dyn Debug| {
            // A learner may trace any text, and one event has to stay one line.
            let value = format!("{value:?}").replace(char::is_control, " ");
            match field.name() {
                "message" => name = value,
                key => fields.push(format!("{key}={value}")),
            }
        });
        let metadata = event.metadata();
        let source = (
            metadata.file().unwrap_or_default(),
            metadata.line().unwrap_or_default(),
        );
        with(|trace| {
            if name == "Pending" || name == "wake" {
                trace.pointer = Some((name, source));
            } else {
                let lane = trace.current_task().unwrap_or("main".into());
                trace.record(&lane, &name, &fields.join(" "), source);
            }
        });
    }

    fn new_span(&self, _: &Attributes) -> Id {
        Id::from_u64(1)
    }
    fn record(&self, _: &Id, _: &Record) {}
    fn record_follows_from(&self, _: &Id, _: &Id) {}
    fn enter(&self, _: &Id) {}
    fn exit(&self, _: &Id) {}
}
