//! Switches the recorder on, and hands over what it has.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Mutex, PoisonError};
use std::{env, fs, panic};

use crate::explain::Workers;
use crate::record::state::{Options, RECORDER, Recorder, lock, with};
use crate::record::subscriber::Alone;
use crate::recording::{FILE_VARIABLE, Recording};
use crate::report::Report;
use crate::stack;

/// Whether the watchdog has named a hang, and has not taken that back.
pub(crate) static ACCUSED: AtomicBool = AtomicBool::new(false);

/// Switches the recorder on, and returns whether it was off.
pub(crate) fn begin(options: Options) -> bool {
    let mut is_new = false;
    RECORDER.get_or_init(|| {
        let file = env::var_os(FILE_VARIABLE).map(PathBuf::from);
        // A program that starts others leaves the recording to the first that asks for it.
        let file = file.filter(|file| fs::File::create_new(file).is_ok());
        is_new = true;
        let mut recorder = Recorder::new(options, file);
        recorder.on_exit = Some(|| finish(None));
        Mutex::new(recorder)
    });
    if is_new {
        if lock().is_some_and(|recorder| !recorder.options.layer)
            && tracing::subscriber::set_global_default(Alone::default()).is_err()
        {
            say(NEEDS_THE_LAYER);
        }
        hear_panics();
    }
    is_new
}

const NEEDS_THE_LAYER: &str = "This program has a tracing subscriber of its own. \
    Add `lens::layer()` to it, and write `#[lens::watch(layer)]`.\n";

fn hear_panics() {
    let earlier = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let payload = panic.payload();
        let owned = payload.downcast_ref::<String>().map(String::as_str);
        let message = owned
            .or(payload.downcast_ref().copied())
            .unwrap_or_default();
        if let Some(at) = panic.location() {
            let at = stack::place(at.file(), at.line());
            with(|recorder, here| recorder.panicked(here, message, at));
        }
        earlier(panic);
        if message.contains("global default trace dispatcher has already been set") {
            say(NEEDS_THE_LAYER);
        }
    }));
}

/// How the program stands at this moment. Any thread may ask.
pub fn report() -> Report {
    report_with(&Workers::default())
}

pub(crate) fn report_with(workers: &Workers) -> Report {
    // Reading a stack for the first time is slow, and the program need not wait for that.
    let unread = lock().map(|mut recorder| std::mem::take(&mut recorder.stacks.unread));
    for stack in unread.into_iter().flatten() {
        stack.kind();
    }
    let report = lock().map(|recorder| recorder.report(workers));
    report.unwrap_or_default()
}

/// Writes the recording as the program ends, if one was asked for. `hang` is the reason why the
/// caller ends it, if there is one.
pub fn finish(hang: Option<Report>) {
    if lock().is_none_or(|recorder| recorder.file.is_none()) {
        return;
    }
    let hang = hang.map(|report| Report {
        settled: true,
        ..report
    });
    let report = hang.unwrap_or_else(|| {
        if ACCUSED.swap(false, SeqCst) {
            say("the program has got to its end after all.\n");
        }
        let mut report = Report {
            diagnosis: None,
            ..report()
        };
        // Whoever called `process::exit` is not cut off by it.
        report
            .tasks
            .retain(|task| !task.waits_for.ends_with("it is running"));
        let tasks = report.describe_tasks(|_| None);
        if !tasks.is_empty() {
            say(&format!("these tasks were unfinished at exit.\n{tasks}"));
        }
        for remark in &report.remarks {
            say(&format!("{remark}\n"));
        }
        report
    });
    save(report, true);
}

/// Replaces the file whole, so that a reader never finds half of it.
pub(crate) fn save(report: Report, finished: bool) -> Option<()> {
    /// How many events there were when the program last finished.
    static FINISHED: Mutex<Option<u64>> = Mutex::new(None);
    let mut last = FINISHED.lock().unwrap_or_else(PoisonError::into_inner);
    let (file, log, events) = {
        let recorder = lock()?;
        (
            recorder.file.clone()?,
            recorder.log.clone(),
            recorder.events,
        )
    };
    if finished {
        *last = Some(events);
    } else if *last == Some(events) {
        return None;
    }
    let recording = Recording {
        report,
        finished,
        ..log.recording()
    };
    let draft = file.with_extension("new");
    // A full disk should cost the recording, not the run.
    fs::write(&draft, recording.to_string()).ok()?;
    fs::rename(draft, file).ok()
}

pub(crate) fn say(text: &str) {
    // `eprint!` would be captured in a test, and would panic on a closed stderr.
    let _ = io::stderr().write_all(format!("lens: {text}").as_bytes());
}
