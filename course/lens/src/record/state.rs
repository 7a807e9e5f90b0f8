//! All that the recorder holds, and the one way to it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::task::Waker;
use std::time::Duration;

use tokio::runtime::Handle;

use super::here::{HERE, Here};
use super::log::{Entry, Log, What};
use super::task::{Lane, Task};
use crate::event::{Event, Place};
use crate::stack::{self, Depth, Stack, Stacks};

/// Whether this build of tokio tells of its tasks, and the lens listens.
pub(crate) const SEES_TASKS: bool = cfg!(all(tokio_unstable, feature = "tasks"));

/// How many wakes and guards get a stack just for the line that they came from: at first, and then in each
/// round of the watchdog.
const SPARE_STACKS: usize = 1000;
pub(crate) const MORE_SPARE_STACKS: usize = 25;

pub(crate) static RECORDER: OnceLock<Mutex<Recorder>> = OnceLock::new();

/// Is given events as they happen.
pub type OnEvent = Box<dyn FnMut(&Event) + Send>;

/// How to record.
#[derive(Default)]
pub struct Options {
    /// Is given the main task's events and the program's own, as they happen. It must not call
    /// the lens.
    pub on_event: Option<OnEvent>,
    /// The program installs a subscriber of its own, with the lens as a layer.
    pub layer: bool,
    /// The folder of a server that runs on threads of its own in this process. It counts as the
    /// outside world: its tasks are not recorded, and threads are not expected to wake a task.
    pub server: Option<&'static str>,
}

pub(crate) struct Recorder {
    pub options: Options,
    pub file: Option<PathBuf>,
    /// Writes that file for the last time.
    pub on_exit: Option<fn()>,
    pub log: Log,
    /// By their spans.
    pub tasks: BTreeMap<u64, Task>,
    /// The other spans that are open.
    pub spans: BTreeMap<u64, Span>,
    pub stacks: Stacks,
    /// Whether to take stacks, and how many more wakes and guards get one.
    pub looking: bool,
    pub spare_stacks: usize,
    /// Whether the watchdog has had a closer look, once somebody has asked for one.
    pub looked: Option<bool>,
    /// The watchdog's time. It stands still while the watchdog is kept from running.
    pub now: Duration,
    /// That time at the latest event, and at the latest one of the program's own.
    pub moved: Duration,
    pub noted: Duration,
    pub events: u64,
    pub spawned: u64,
    pub connections: u64,
    pub main: Option<Main>,
    /// How many threads are known not to be the program's doing: its first, and the watchdog.
    pub threads: usize,
    /// How many functions with `#[lens::watch]` are running.
    pub watching: usize,
    /// The names of the program's own events and their latest numbers, by where they are emitted.
    pub notes: BTreeMap<usize, (String, u64)>,
    /// The lanes of tasks that are known only by their events.
    pub unseen: Vec<(tokio::task::Id, Arc<Lane>)>,
    /// A step points out the line of a `Pending` or a wake with an event of the same name.
    pub pointer: Option<(String, Place)>,
    /// Tasks that ended in a way worth a remark, alike ones together.
    pub endings: BTreeMap<(Option<Place>, usize, bool), Ending>,
}

/// The latest future in [`traced`](crate::traced()) that has not finished.
pub(crate) struct Main {
    pub task: u64,
    pub runtime: Option<Handle>,
    pub waker: Waker,
    pub look: Look,
}

/// A poll that no wake asked for, which shows where main waits and whether it has to.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Look {
    None,
    Asked,
    Running,
    Done,
    /// Main could go on, so a wake was missed.
    WentOn,
}

pub(crate) enum Span {
    Lock(Lock),
    /// With the task that it last kept waiting, and whether it gives a guard that can be sent away.
    Operation {
        task: Option<u64>,
        owned: bool,
    },
}

pub(crate) struct Lock {
    pub made_at: Place,
    /// `None` stands for a plain thread.
    pub holders: Vec<Option<Holder>>,
    /// How many guards are about to be made that borrow the lock, and so stay with their task.
    pub promised: usize,
    /// Whether it has had any other guard.
    pub movable: bool,
}

/// A task's span and lane, and where it took the guard, unless the program was too busy for that.
pub(crate) type Holder = (u64, Arc<Lane>, Option<Arc<Stack>>);

pub(crate) struct Ending {
    pub lane: Arc<Lane>,
    pub count: u64,
    pub panic: Option<String>,
    pub end: Option<Arc<Stack>>,
    pub at: Option<Arc<Stack>>,
}

/// For a thread that is in no task.
pub(crate) fn lock() -> Option<MutexGuard<'static, Recorder>> {
    let recorder = RECORDER.get()?.lock();
    Some(recorder.unwrap_or_else(PoisonError::into_inner))
}

/// Does nothing if the recorder is off, or if this thread is inside it already.
pub(crate) fn with<T>(action: impl FnOnce(&mut Recorder, &mut Here) -> Option<T>) -> Option<T> {
    RECORDER.get()?;
    let result = HERE.try_with(|here| {
        let mut here = here.try_borrow_mut().ok()?;
        action(&mut *lock()?, &mut here)
    });
    result.ok()?
}

impl Recorder {
    pub fn new(options: Options, file: Option<PathBuf>) -> Self {
        Self {
            options,
            file,
            on_exit: None,
            log: Log::new(),
            tasks: BTreeMap::new(),
            spans: BTreeMap::new(),
            stacks: Stacks::default(),
            looking: SEES_TASKS,
            spare_stacks: SPARE_STACKS,
            looked: None,
            now: Duration::ZERO,
            moved: Duration::ZERO,
            noted: Duration::ZERO,
            events: 0,
            spawned: 0,
            connections: 0,
            main: None,
            threads: 1,
            watching: 0,
            notes: BTreeMap::new(),
            unseen: Vec::new(),
            pointer: None,
            endings: BTreeMap::new(),
        }
    }

    pub fn stack(&mut self, depth: Depth) -> Option<Arc<Stack>> {
        let raw = self.looking.then(|| stack::capture(depth))?;
        Some(self.stacks.intern(raw))
    }

    /// Whether anybody wants events. If not, they are only counted.
    pub fn is_heard(&self) -> bool {
        self.file.is_some() || self.options.on_event.is_some()
    }

    pub fn look(&self) -> Look {
        self.main.as_ref().map_or(Look::None, |main| main.look)
    }

    /// Logs an event, and returns its number.
    pub fn record(
        &mut self,
        lane: &Arc<Lane>,
        what: What,
        at: Option<Arc<Stack>>,
        place: Option<Place>,
    ) -> Option<u64> {
        if self.look() == Look::Running {
            return None;
        }
        (self.events, self.moved) = (self.events + 1, self.now);
        if !self.is_heard() {
            return None;
        }
        let pointer = self.pointer.take().filter(|(name, _)| match what {
            What::Pending { .. } => name == "Pending",
            What::Wake { .. } => name == "wake",
            _ => false,
        });
        let entry = Entry {
            micros: self.log.start.elapsed().as_micros() as u64,
            lane: lane.clone(),
            what,
            at,
            place: place.or(pointer.map(|pointer| pointer.1)),
        };
        if let Some(on_event) = &mut self.options.on_event {
            entry.as_it_happens().iter().for_each(on_event);
        }
        self.file.is_some().then(|| self.log.push(entry))
    }
}
