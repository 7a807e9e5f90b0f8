//! The way to stdout, and what the launcher learns from the bytes that take it.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::console;
use crate::judge::{Judge, Verdict};

/// How long the server gets to close once the verdict is in.
const GRACE: Duration = Duration::from_secs(1);

/// Where a step writes the response. Each write reaches stdout at once, unchanged.
#[derive(Clone, Debug)]
pub struct Output(Arc<Mutex<Progress>>);

#[derive(Debug)]
pub(crate) struct Progress {
    stdout: File,
    judge: Judge,
    stdout_error: Option<io::Error>,
    timeout: Duration,
    /// When the current wait began: the wait for more bytes, or the grace.
    since: Instant,
    written: Instant,
    /// Whether the wait for more bytes has been given up.
    expired: bool,
}

impl Output {
    pub(crate) fn new(timeout: Duration) -> io::Result<Self> {
        Ok(Self(Arc::new(Mutex::new(Progress {
            stdout: unbuffered_stdout()?,
            judge: Judge::default(),
            stdout_error: None,
            timeout,
            since: Instant::now(),
            written: Instant::now(),
            expired: false,
        }))))
    }

    pub(crate) fn progress(&self) -> MutexGuard<'_, Progress> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // The lock is held across the write on purpose. It keeps the watchdog out while stdout is
        // blocked, so that a slow pager does not count against the server.
        let mut progress = self.progress();
        if progress.expired {
            return Err(ErrorKind::TimedOut.into());
        }
        if let Err(error) = progress.stdout.write_all(bytes) {
            let kind = error.kind();
            progress.stdout_error = Some(error);
            return Err(kind.into());
        }
        console::printed(bytes);
        progress.written = Instant::now();
        if progress.judge.settled().is_none() {
            progress.judge.feed(bytes);
            progress.since = progress.written;
        }
        // A flood can keep the lock from the watchdog, so the writer has to stop it.
        match progress.judge.settled() {
            Some(Verdict::TooLong) => Err(ErrorKind::InvalidData.into()),
            Some(_) if progress.time_left().is_zero() => Err(ErrorKind::TimedOut.into()),
            _ => Ok(bytes.len()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Progress {
    pub fn time_left(&self) -> Duration {
        let allowed = match self.judge.settled() {
            Some(_) => self.timeout.min(GRACE),
            None => self.timeout,
        };
        allowed.saturating_sub(self.since.elapsed())
    }

    /// Whether the whole limit has passed, and not only the grace.
    pub fn is_overdue(&self) -> bool {
        self.since.elapsed() >= self.timeout
    }

    /// The time since the last write.
    pub fn rested(&self) -> Duration {
        self.written.elapsed()
    }

    /// Takes no more bytes of a response that is still to come.
    pub fn expire(&mut self) {
        self.expired = self.judge.settled().is_none();
    }

    pub fn has_expired(&self) -> bool {
        self.expired
    }

    pub fn stdout_is_open(&self) -> bool {
        self.stdout_error.is_none()
    }

    pub fn timed_out(&self) -> String {
        format!("timed out after {} s", self.timeout.as_secs_f64())
    }

    /// The problem, if any, of a run that `cause` ended. `clean` means that it ended in no error.
    pub fn problem(&self, peer: &str, cause: &str, clean: bool) -> Option<String> {
        match (&self.stdout_error, self.judge.verdict()) {
            // Whoever reads our output has seen enough, as `head` does.
            (Some(error), _) if error.kind() == ErrorKind::BrokenPipe => None,
            (Some(error), _) => Some(format!("cannot write to stdout: {error}")),
            (None, Verdict::Complete) => None,
            (None, Verdict::CompleteAtClose(_)) if clean => None,
            (None, Verdict::CompleteAtClose(arrived) | Verdict::Incomplete(arrived)) => {
                Some(format!("{peer}{cause}; {arrived}"))
            }
            (None, Verdict::Invalid(why)) => Some(format!("{peer}{why}")),
            (None, Verdict::TooLong) => Some(format!(
                "{peer}the head, a chunk line or the trailers passed the 1 MiB limit"
            )),
        }
    }
}

/// `io::stdout()` looks for line ends in every write, and on a Windows console insists on UTF-8.
fn unbuffered_stdout() -> io::Result<File> {
    #[cfg(unix)]
    let copy = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let copy = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
    copy.map(File::from)
}
