//! Shows the lens's events on stderr in lanes, and writes them to a file for whoever asks.

use std::fs::File;
use std::io::{self, Write};

use lens::{Event, MAIN, Options};
use test_server::Gate;
use tokio::runtime::Handle;

use crate::console;

/// The environment variable that names a file for the events, one tab-separated line each.
const FILE_VARIABLE: &str = "STEP_TRACE_FILE";

/// The event that ends the recording of a run that failed. The complaint says the same on stderr.
pub(crate) const FAILED: &str = "failed";

/// Whether anybody is going to see the events.
pub(crate) fn is_wanted(show: bool) -> bool {
    let mut variables = [FILE_VARIABLE, lens::FILE_VARIABLE].into_iter();
    show || variables.any(|name| std::env::var_os(name).is_some())
}

/// Starts the lens. A `gate` is made to keep pace with the runtime of the first poll.
pub(crate) fn start(show: bool, mut gate: Option<Gate>) -> io::Result<()> {
    let file = std::env::var_os(FILE_VARIABLE)
        .map(File::create)
        .transpose();
    let mut file = file.map_err(|error| io::Error::other(format!("{FILE_VARIABLE}: {error}")))?;
    if show {
        row("MAIN TASK", "CONNECTION TASK", "SOURCE");
    }
    let on_event = move |event: &Event| {
        if let Ok(runtime) = Handle::try_current()
            && let Some(gate) = gate.take()
        {
            gate.keep_pace(&runtime);
        }
        if event.name == FAILED {
            return;
        }
        if let Some(file) = &mut file {
            // A full disk should cost the trace, not the run.
            let _ = file.write_all(format!("{event}\n").as_bytes());
        }
        if show {
            show_event(event);
        }
    };
    lens::start(Options {
        on_event: is_wanted(show).then(|| Box::new(on_event) as _),
        server: Some("test-server"),
        ..Options::default()
    });
    Ok(())
}

fn show_event(event: &Event) {
    let text = format!("{} {}", event.name, event.fields);
    let place = event.place.as_ref();
    let source = place.map_or(String::new(), |it| {
        format!("{}:{}", it.file_name(), it.line)
    });
    match &event.lane[..] {
        MAIN => row(&text, "", &source),
        "connection" => row("", &text, &source),
        lane => row("", &format!("{lane}: {text}"), &source),
    }
}

fn row(main: &str, connection: &str, source: &str) {
    console::say(&format!("{main:<25} | {connection:<28} | {source}"));
}
