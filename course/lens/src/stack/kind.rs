//! What a stack is about, by the library modules at its inner end.

use std::sync::Arc;

use super::Frame;

/// What a task can wait for, or be woken or ended by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Lock,
    Permit,
    Room,
    Message,
    Oneshot,
    Broadcast,
    Watch,
    Notify,
    Cancellation,
    Barrier,
    Channel,
    Pipe,
    Task,
    /// A `FuturesUnordered`, whose futures have wakers of their own.
    Set,
    Socket,
    Timer,
    Signal,
    Process,
    Job,
    /// `yield_now`.
    Yield,
    /// tokio makes a task yield after so many awaits that were ready at once.
    Budget,
    /// `pending()`.
    Never,
    /// A task is aborted, or dropped with its runtime.
    Cancel,
    /// A future of the program's own.
    Own,
    Unknown,
}

/// The first row that matches any frame decides, so what is built on another stands above it.
const MODULES: &[(&str, Kind)] = &[
    ("tokio::runtime::task::harness::cancel_task", Kind::Cancel),
    ("tokio::task::coop::register_waker", Kind::Budget),
    ("tokio::task::yield_now", Kind::Yield),
    ("tokio::runtime::scheduler::defer::", Kind::Yield),
    ("tokio::process::", Kind::Process),
    ("tokio::signal::", Kind::Signal),
    ("tokio::fs::", Kind::Job),
    ("tokio::io::blocking::", Kind::Job),
    ("tokio::net::addr::", Kind::Job),
    ("tokio::runtime::io::", Kind::Socket),
    ("tokio::net::", Kind::Socket),
    ("tokio::time::sleep::", Kind::Timer),
    ("tokio::time::interval::", Kind::Timer),
    ("tokio::runtime::time", Kind::Timer),
    ("tokio::sync::barrier::", Kind::Barrier),
    ("tokio::sync::mutex::", Kind::Lock),
    ("tokio::sync::rwlock::", Kind::Lock),
    ("futures_util::lock::", Kind::Lock),
    ("tokio::sync::mpsc::bounded::Sender", Kind::Room),
    ("tokio::sync::mpsc::", Kind::Message),
    ("tokio::sync::semaphore::", Kind::Permit),
    ("tokio::sync::once_cell::", Kind::Permit),
    ("tokio::sync::oneshot::", Kind::Oneshot),
    ("tokio::sync::broadcast::", Kind::Broadcast),
    ("tokio::sync::watch::", Kind::Watch),
    ("tokio_util::sync::cancellation_token::", Kind::Cancellation),
    ("tokio_util::task::task_tracker::", Kind::Task),
    ("tokio::sync::notify::", Kind::Notify),
    ("futures_channel::", Kind::Channel),
    ("tokio::io::util::mem::", Kind::Pipe),
    ("tokio::task::join_set::", Kind::Task),
    ("tokio::util::idle_notified_set::", Kind::Task),
    ("tokio::runtime::task::join::", Kind::Task),
    ("tokio::runtime::task::core::Trailer", Kind::Task),
    ("tokio::runtime::task::harness::", Kind::Task),
    ("tokio::task::local::", Kind::Task),
    ("futures_util::stream::futures_unordered::", Kind::Set),
    ("futures_util::future::future::shared::", Kind::Set),
    ("core::future::pending::", Kind::Never),
    ("futures_util::future::pending::", Kind::Never),
];

impl Kind {
    /// `frames` are innermost first. Those beyond the program's own are about some other wait.
    pub(super) fn of(frames: &[Arc<Frame>]) -> Self {
        let library = frames.iter().take_while(|frame| frame.own.is_none());
        let mut functions = Vec::new();
        for frame in library.filter(|frame| !frame.is_plumbing()) {
            // So are those beyond a `LocalSet`, which polls main's future.
            if frame.function.starts_with("tokio::task::local::") && !functions.is_empty() {
                let is_its_own = functions
                    .iter()
                    .all(|it: &&str| it.contains("atomic_waker"));
                if !is_its_own {
                    break;
                }
            }
            functions.push(&frame.function[..]);
        }
        match Self::of_paths(&functions) {
            Self::Unknown if functions.is_empty() && frames.iter().any(|it| it.own.is_some()) => {
                Self::Own
            }
            kind => kind,
        }
    }

    /// Takes the paths of functions or types.
    pub fn of_paths(paths: &[&str]) -> Self {
        let mut rows = MODULES.iter();
        let row = rows.find(|(module, _)| paths.iter().any(|path| path.starts_with(module)));
        row.map_or(Self::Unknown, |row| row.1)
    }

    /// Whether the wait can end without any task's help.
    pub fn is_outside(self) -> bool {
        use Kind::*;
        matches!(
            self,
            Socket | Timer | Signal | Process | Job | Yield | Budget
        )
    }

    /// One word for the timeline, and the words that follow "waits for".
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Lock => ("lock", "a lock"),
            Self::Permit => ("semaphore", "a permit of a semaphore"),
            Self::Room => ("channel", "room in a full channel"),
            Self::Message => ("channel", "a message on a channel that still has a sender"),
            Self::Oneshot => ("channel", "the other half of a oneshot channel"),
            Self::Broadcast => ("channel", "a message on a broadcast channel"),
            Self::Watch => ("channel", "a change on a watch channel"),
            Self::Notify => ("notify", "a notification from another task (a `Notify`)"),
            Self::Cancellation => ("token", "another task to cancel a token"),
            Self::Barrier => ("barrier", "other tasks to reach a barrier"),
            Self::Channel => ("channel", "a channel"),
            Self::Pipe => ("pipe", "the other end of a pipe in memory"),
            Self::Task => ("task", "another task"),
            Self::Set => ("futures", "one of a set of futures"),
            Self::Socket => ("socket", "a socket"),
            Self::Timer => ("timer", "a timer"),
            Self::Signal => ("signal", "a signal"),
            Self::Process => ("process", "a child process"),
            Self::Job => ("job", "a blocking job"),
            Self::Yield | Self::Budget => ("yield", "its next turn"),
            Self::Never => (
                "nothing",
                "nothing: `pending()` is never ready and keeps no waker",
            ),
            Self::Own => ("future", "a hand-written future that has stored its waker"),
            Self::Cancel | Self::Unknown => ("future", "a future that has stored its waker"),
        }
    }
}
