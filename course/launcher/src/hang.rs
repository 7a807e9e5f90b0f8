//! Decides from the lens's reports when a run has waited long enough, and whose fault that is.

use std::time::Duration;

use lens::{Diagnosis, Report};

use crate::console;
use crate::output::Progress;

/// A report may be older than the last write, which can block for any time.
const AT_REST: Duration = Duration::from_millis(900);
/// For how many more reports a hang has to last, if it might yet end by itself. That is two
/// seconds, or longer on a machine that is too busy to run the program.
const PATIENCE: u32 = 40;

const KEPT_NO_WAKER: &str =
    "the main task returned Pending and kept no waker, so nothing will poll it again";

/// Why a run has to be ended.
pub(crate) enum Hang {
    /// The program is stuck. Says how.
    Ours(String),
    /// The time is up, and the program is ready for whatever the server might send.
    Servers,
}

pub(crate) struct Hangs {
    /// Whether the server is one of our own that never keeps a client waiting for a second.
    server_is_prompt: bool,
    /// In how many reports in a row the program has been suspect.
    suspect: u32,
    /// How many reports have come since the time ran out.
    late: u32,
}

impl Hangs {
    pub fn new(server_is_prompt: bool) -> Self {
        Self {
            server_is_prompt,
            suspect: 0,
            late: 0,
        }
    }

    pub fn judge(&mut self, report: &Report, progress: &mut Progress) -> Option<Hang> {
        let fault = self.fault(report);
        let stands = fault.is_some() && report.settled && progress.rested() >= AT_REST;
        self.suspect = if stands { self.suspect + 1 } else { 0 };
        let sleeps = report
            .tasks
            .iter()
            .any(|it| it.waits_for.contains("a timer"));
        let patience = match report.diagnosis {
            Some(Diagnosis::LostWaker) => 0,
            Some(Diagnosis::Waiting) if sleeps => u32::MAX,
            _ => PATIENCE,
        };
        if self.suspect > patience {
            return fault.map(Hang::Ours);
        }
        if !progress.time_left().is_zero() {
            return None;
        }
        // A short limit can run out before the lens has looked. No byte counts in the meantime.
        progress.expire();
        self.late += 1;
        let is_clear = report.settled || lens::look_closer() && !self.server_is_prompt;
        match fault {
            _ if !is_clear && self.late <= PATIENCE => None,
            // It is the server that has only a second to close. The program has the whole limit.
            Some(fault) => progress.is_overdue().then_some(Hang::Ours(fault)),
            None => Some(Hang::Servers),
        }
    }

    /// What keeps the program from going on, if it is not the server.
    fn fault(&self, report: &Report) -> Option<String> {
        let main = report.tasks.first();
        let waits_for = main.map_or("", |main| &main.waits_for);
        let waits = match main.map(|main| main.waits_at.last()) {
            Some(Some(at)) => {
                let at = format!("{}:{}", at.file_name(), at.line);
                format!("the main task waits at {at} for {waits_for}")
            }
            Some(None) => format!("the main task waits for {waits_for}"),
            None => "main has not returned".to_owned(),
        };
        let what = match (report.diagnosis?, report.remarks.last()) {
            _ if waits_for.ends_with("kept no waker") => return Some(KEPT_NO_WAKER.to_owned()),
            (Diagnosis::Waiting, _) => {
                let is_done = self.server_is_prompt && (report.settled || main.is_none());
                let done = is_done.then_some("the server has done its part");
                format!("{}, and {waits}", not_the_server(waits_for).or(done)?)
            }
            (diagnosis @ (Diagnosis::NeverYielded | Diagnosis::SelfWakes), Some(remark)) => {
                format!("{}: {remark}", diagnosis.name())
            }
            (diagnosis, _) => format!("{}: {waits}", diagnosis.name()),
        };
        let name = console::program();
        Some(format!("{what} (`cargo lens {name}` shows every task)"))
    }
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
