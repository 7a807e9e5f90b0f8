//! A finished run, and the verdict on it.

use std::fmt::{self, Display};
use std::path::PathBuf;
use std::process::ExitStatus;
use std::time::Duration;

use super::html::escape;
use crate::{Diagnosis, Recording};

/// How a process ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    /// By itself, with this status.
    Exited(i32),
    /// By a signal.
    Crashed,
    /// It was stopped after this long.
    TimedOut(Duration),
    /// It was stopped with Ctrl-C.
    Interrupted,
}

impl From<ExitStatus> for End {
    fn from(status: ExitStatus) -> Self {
        status.code().map_or(Self::Crashed, Self::Exited)
    }
}

impl Display for End {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Exited(code) => write!(f, "exit status {code}"),
            Self::Crashed => write!(f, "ended by a signal"),
            Self::TimedOut(limit) => write!(f, "stopped: still running after {limit:?}"),
            Self::Interrupted => write!(f, "stopped with Ctrl-C"),
        }
    }
}

/// All that a timeline shows.
#[derive(Clone, Debug)]
pub struct Run {
    /// A short name for the program.
    pub name: String,
    /// What to type to run it.
    pub command: String,
    /// The folder that relative [`Place`](crate::Place)s are read under.
    pub root: PathBuf,
    /// What happened in it.
    pub recording: Recording,
    /// How it ended.
    pub end: End,
    /// What it printed, if that was kept.
    pub stdout: String,
    /// The same for stderr.
    pub stderr: String,
}

impl Run {
    /// A run whose output was not kept.
    pub fn new(
        name: impl Into<String>,
        command: impl Into<String>,
        root: impl Into<PathBuf>,
        recording: Recording,
        end: End,
    ) -> Self {
        Self {
            name: name.into(),
            command: command.into(),
            root: root.into(),
            recording,
            end,
            stdout: String::new(),
            stderr: String::new(),
        }
    }

    /// Why it did not move at the end. A program that exits in mid-stride leaves a report too, but
    /// that one tells of no hang.
    pub fn diagnosis(&self) -> Option<Diagnosis> {
        let was_stopped = matches!(self.end, End::TimedOut(_) | End::Interrupted);
        let diagnosis = self.recording.report.diagnosis;
        diagnosis.filter(|_| self.recording.finished || was_stopped)
    }

    /// Whether it ended by itself, with status 0, and with no task that hung or panicked.
    pub fn is_success(&self) -> bool {
        self.end == End::Exited(0) && self.trouble().is_none()
    }

    fn trouble(&self) -> Option<&'static str> {
        let mut events = self.recording.events.iter();
        let panicked = events.any(|event| event.name == "panicked");
        let diagnosis = self.diagnosis().map(Diagnosis::name);
        diagnosis.or(panicked.then_some("a task panicked"))
    }

    /// How it ended, in a line: `✓ exit status 0`, or `✕ lost-waker; exit status 1`.
    pub fn verdict(&self) -> String {
        let sign = if self.is_success() { '✓' } else { '✕' };
        match self.trouble() {
            Some(trouble) => format!("{sign} {trouble}; {}", self.end),
            None => format!("{sign} {}", self.end),
        }
    }

    /// A source file, without the BOM and CRLF that an editor may have given it.
    pub(super) fn source(&self, file: &str) -> Option<String> {
        let bytes = std::fs::read(self.root.join(file)).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        Some(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
    }

    /// As HTML, the way that a terminal would show it: the command, the output and the end.
    pub fn terminal(&self) -> String {
        let stream = |class: &str, text: &str| {
            let is_unprintable = |c: char| c.is_control() && !matches!(c, '\n' | '\t');
            let text = text.replace("\r\n", "\n");
            match &escape(&text.trim_matches('\n').replace(is_unprintable, "\u{fffd}"))[..] {
                "" => String::new(),
                text => format!("<pre class=\"{class}\"><samp>{text}</samp></pre>"),
            }
        };
        format!(
            "<figure class=\"terminal\"><figcaption><kbd>{}</kbd><small>{}</small></figcaption>\
             {}{}</figure>",
            escape(&self.command),
            self.verdict(),
            stream("stdout", &self.stdout),
            stream("stderr", &self.stderr),
        )
    }
}
