//! The file that a watched program leaves behind.
//!
//! It has one [`Event`] to a line. Lines that begin with `#` hold the rest, also with tabs:
//!
//! ```text
//! #skipped    COUNT
//! #finished
//! #lane       LANE  FILE:LINE
//! #diagnosis  NAME  SETTLED
//! #task       LANE  FILE:LINE  WAITS_FOR  FILE:LINE ...
//! #remark     TEXT
//! ```

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::path::Path;
use std::{fs, io};

use crate::event::{Event, Place, one_line};
use crate::report::{Diagnosis, Report, Unfinished};

/// The environment variable that asks a program for a [`Recording`], and names the file. The
/// program replaces that file whole as it runs, so it may be killed at any moment.
pub const FILE_VARIABLE: &str = "LENS_FILE";

/// The environment variable that names the folder which a program's own files are named from, if
/// that is not its current one.
pub const ROOT_VARIABLE: &str = "LENS_ROOT";

/// The end of a run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recording {
    /// How many events came before those that were kept.
    pub skipped: u64,
    /// The last events, oldest first.
    pub events: Vec<Event>,
    /// Where the task of each of their lanes was spawned, if that is known.
    pub lanes: BTreeMap<String, Place>,
    /// How things stood after the last event.
    pub report: Report,
    /// Whether the program wrote this as it ended, and not on its way.
    pub finished: bool,
}

impl Recording {
    /// Reads a file.
    pub fn read(path: &Path) -> io::Result<Self> {
        fs::read_to_string(path).map(|text| Self::parse(&text))
    }

    /// Reads what [`Display`] wrote, and passes over lines that it does not know.
    pub fn parse(text: &str) -> Self {
        let mut recording = Self::default();
        for line in text.lines() {
            recording.add(line);
        }
        recording
    }

    fn add(&mut self, line: &str) -> Option<()> {
        match Vec::from_iter(line.split('\t'))[..] {
            ["#skipped", count] => self.skipped = count.parse().ok()?,
            ["#finished"] => self.finished = true,
            ["#lane", lane, place] => drop(self.lanes.insert(lane.into(), Place::parse(place)?)),
            ["#diagnosis", name, settled] => {
                self.report.diagnosis = Diagnosis::ALL.into_iter().find(|it| it.name() == name);
                self.report.settled = settled.parse().ok()?;
            }
            ["#task", lane, spawned_at, waits_for, ref waits_at @ ..] => {
                self.report.tasks.push(Unfinished {
                    lane: lane.into(),
                    spawned_at: Place::parse(spawned_at)?,
                    waits_at: waits_at.iter().copied().filter_map(Place::parse).collect(),
                    waits_for: waits_for.into(),
                });
            }
            ["#remark", text] => self.report.remarks.push(text.into()),
            _ => self.events.push(Event::parse(line)?),
        }
        Some(())
    }
}

impl Display for Recording {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "#skipped\t{}", self.skipped)?;
        if self.finished {
            writeln!(f, "#finished")?;
        }
        for (lane, place) in &self.lanes {
            writeln!(f, "#lane\t{lane}\t{place}")?;
        }
        for event in &self.events {
            writeln!(f, "{event}")?;
        }
        let report = &self.report;
        if let Some(diagnosis) = report.diagnosis {
            writeln!(f, "#diagnosis\t{}\t{}", diagnosis.name(), report.settled)?;
        }
        for task in &report.tasks {
            let waits_for = one_line(&task.waits_for);
            write!(f, "#task\t{}\t{}\t{waits_for}", task.lane, task.spawned_at)?;
            for place in &task.waits_at {
                write!(f, "\t{place}")?;
            }
            writeln!(f)?;
        }
        for remark in &report.remarks {
            writeln!(f, "#remark\t{}", one_line(remark))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::event::Cause;

    const SAMPLE: &str = "\
#skipped\t7
#finished
#lane\ttask 1\tC:/my code/main.rs:4
12\tmain\twake\tsrc/main.rs\t5\tby=task_1
15\ttask 1\tPending\t\t0\twaker=lost
#diagnosis\tlost-waker\ttrue
#task\tmain\tsrc/main.rs:2\tanother task\tsrc/main.rs:8\tsrc/main.rs:20
#remark\ttask 2 panicked
";

    #[test]
    fn a_recording_comes_back_as_it_was_written() {
        let recording = Recording::parse(SAMPLE);
        assert_eq!(recording.to_string(), SAMPLE);
        let cause = recording.events[0].cause();
        assert_eq!(cause, Some(Cause::Task("task 1".into())));
        assert!(recording.events[1].lost_its_waker());
    }

    #[test]
    fn half_a_line_is_no_event() {
        assert_eq!(Recording::parse("2\tmain\tPen"), Recording::default());
    }
}
