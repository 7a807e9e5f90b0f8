//! Decides from the lens's reports when a run has waited long enough, and whose fault that is.

use std::time::{Duration, Instant};

use lens::{Diagnosis, Report};

use crate::console;
use crate::output::Progress;

/// A report may be older than the last write, which can block for any time.
const AT_REST: Duration = Duration::from_millis(900);
/// How long a hang has to last, once the lens has named it, if it might yet end by itself.
const PATIENCE: Duration = Duration::from_secs(2);

/// Why a run has to be ended.
pub(crate) enum Hang {
    /// The program is stuck. Says how.
    Ours(String),
    /// The time is up, and the program is ready for whatever the server might send.
    Servers,
}

pub(crate) struct Hangs {
    /// A draft's server never stalls.
    is_draft: bool,
    /// Since when the program has been suspect.
    suspect: Option<Instant>,
    /// When the time ran out.
    expired: Option<Instant>,
}

impl Hangs {
    pub fn new(is_draft: bool) -> Self {
        Self {
            is_draft,
            suspect: None,
            expired: None,
        }
    }

    pub fn judge(&mut self, report: &Report, progress: &mut Progress) -> Option<Hang> {
        let diagnosis = report.diagnosis.unwrap_or(Diagnosis::Waiting);
        let fault = fault(diagnosis, report, self.is_draft);
        let stands = fault.is_some() && report.settled && progress.rested() >= AT_REST;
        self.suspect = stands.then(|| self.suspect.unwrap_or_else(Instant::now));
        let patience = match diagnosis {
            Diagnosis::LostWaker => Duration::ZERO,
            Diagnosis::Waiting if waits_for(report).contains("a timer") => Duration::MAX,
            _ => PATIENCE,
        };
        if self.suspect.is_some_and(|it| it.elapsed() >= patience) {
            return fault.map(Hang::Ours);
        }
        if !progress.time_left().is_zero() {
            return None;
        }
        // A short limit can run out before the lens has looked. No byte counts in the meantime.
        progress.expire();
        let expired = self.expired.get_or_insert_with(Instant::now).elapsed();
        if !(report.settled || lens::look_closer() || expired > PATIENCE) {
            return None;
        }
        match fault {
            // It is the server that has only a second to close. The program has the whole limit.
            Some(fault) => progress.is_overdue().then_some(Hang::Ours(fault)),
            None => Some(Hang::Servers),
        }
    }
}

fn waits_for(report: &Report) -> &str {
    report.tasks.first().map_or("", |main| &main.waits_for)
}

/// What keeps the program from going on, if it is not the server.
fn fault(diagnosis: Diagnosis, report: &Report, is_draft: bool) -> Option<String> {
    let main = report.tasks.first()?;
    if main.waits_for.ends_with("kept no waker") {
        let lost =
            "the main task returned Pending and kept no waker, so nothing will poll it again";
        return Some(lost.into());
    }
    let at = main.waits_at.last();
    let at = at.map_or(String::new(), |at| {
        format!(" at {}:{}", at.file_name(), at.line)
    });
    let waits = format!("the main task waits{at} for {}", main.waits_for);
    let what = match (diagnosis, report.remarks.last()) {
        (Diagnosis::Waiting, _) => {
            let done = is_draft.then_some("the server has done its part");
            format!("{}, and {waits}", not_the_server(&main.waits_for).or(done)?)
        }
        (Diagnosis::NeverYielded | Diagnosis::SelfWakes, Some(remark)) => {
            format!("{}: {remark}", diagnosis.name())
        }
        _ => format!("{}: {waits}", diagnosis.name()),
    };
    let name = console::program();
    Some(format!("{what} (`cargo lens {name}` shows every task)"))
}

/// The lens cannot see into a spawned task in a plain build, but the steps' own events tell enough.
fn not_the_server(waits_for: &str) -> Option<&'static str> {
    if waits_for == "a timer" || waits_for == "a lock" {
        return Some("nothing is asked of the server");
    }
    let notes = lens::latest_notes();
    let latest = |name| notes.iter().rposition(|note| note == name);
    if latest("eof_received").max(latest("connection_lost")) > latest("connection_made") {
        Some("the connection has ended")
    } else if latest("pause_reading") > latest("resume_reading") {
        Some("reading is paused")
    } else if latest("connection_made") > latest("sent") {
        Some("the request was never sent")
    } else {
        None
    }
}
