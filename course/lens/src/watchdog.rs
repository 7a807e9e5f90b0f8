//! Notices that a program has stopped moving. It is a thread, because the runtime that it watches
//! may be the very thing that is stuck.

use std::collections::BTreeSet;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Mutex, Once, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::explain::{QUIET, Workers};
use crate::record::state::{Look, MORE_SPARE_STACKS, Options, Recorder, SEES_TASKS, lock};
use crate::record::task::Task;
use crate::report::{Diagnosis, Report};
use crate::session::{self, ACCUSED, say};

const ROUND: Duration = Duration::from_millis(50);
/// A program that wanders from wait to wait is not told of each.
const MOST_NOTICES: usize = 3;

type Listener = Box<dyn FnMut(&Report) + Send>;
static LISTENER: Mutex<Option<Listener>> = Mutex::new(None);

/// Switches the recorder on, unless it is on. If [`FILE_VARIABLE`](crate::FILE_VARIABLE) names a
/// file that does not exist yet, the watchdog keeps a recording there and explains hangs on stderr.
pub fn start(options: Options) {
    if session::begin(options) && lock().is_some_and(|recorder| recorder.file.is_some()) {
        run();
    }
}

/// Has the watchdog show `listener` the latest report, about twenty times a second.
///
/// In a build where the lens sees only the main task, the watchdog polls that task once more after
/// a second without events, to learn where it waits and whether it has missed a wake.
pub fn watchdog(listener: impl FnMut(&Report) + Send + 'static) {
    *LISTENER.lock().unwrap_or_else(PoisonError::into_inner) = Some(Box::new(listener));
    run();
}

/// Has the watchdog take that closer look without waiting, and returns whether it has had one. From
/// then on, the reports say where the main task waits.
pub fn look_closer() -> bool {
    lock().is_none_or(|mut recorder| *recorder.looked.get_or_insert(false))
}

fn run() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        match thread::Builder::new().name("lens".into()).spawn(watch) {
            Ok(_) => lock().iter_mut().for_each(|it| it.threads += 1),
            Err(error) => say(&format!("cannot start the watchdog: {error}\n")),
        };
    });
}

fn watch() -> Option<()> {
    let (mut workers, mut report, mut voice) =
        (Workers::default(), Report::default(), Voice::default());
    let (mut before, mut due) = (Instant::now(), Instant::now());
    let mut saved = None;
    loop {
        thread::sleep(ROUND);
        let mut recorder = lock()?;
        // Time in which we could not run, the program may not have been able to either.
        recorder.now += before.elapsed().min(ROUND * 6);
        before = Instant::now();
        recorder.spare_stacks += MORE_SPARE_STACKS;
        recorder.look_closer();
        workers.update(&recorder);
        let (events, has_file) = (recorder.events, recorder.file.is_some());
        drop(recorder);

        if before >= due || !SEES_TASKS {
            report = session::report_with(&workers);
            let state = Some((events, report.clone()));
            if has_file && saved != state {
                // Whoever finds the hang in the file may stop the program at once.
                voice.tell(&report);
                session::save(report.clone(), false);
                saved = state;
            }
            // However many tasks there are, leave most of a core to them.
            due = Instant::now() + (before.elapsed() * 4).min(QUIET / 2);
        }
        if let Some(listener) = &mut *LISTENER.lock().unwrap_or_else(PoisonError::into_inner) {
            listener(&report);
        }
    }
}

impl Recorder {
    /// Stacks are too slow to take while a step works. Once it seems not to, they cost nothing.
    fn look_closer(&mut self) -> Option<()> {
        let is_idle = |task: &Task| task.polling.is_none() && !task.woken;
        let Some(main) = self.main.as_mut().filter(|_| !SEES_TASKS) else {
            return self
                .looked
                .as_mut()
                .map(|it| *it = self.tasks.values().all(is_idle));
        };
        let task = self.tasks.get(&main.task)?;
        if let Some(looked) = &mut self.looked {
            *looked |= main.look == Look::Done || is_idle(task) && task.wakers == 0;
        }
        let is_asked = self.looked == Some(false);
        self.looking = is_asked || self.now - self.noted >= QUIET / 2;
        let is_due = is_asked || self.now - self.moved >= QUIET * 3 / 4;
        if is_due && is_idle(task) && task.wakers > 0 && main.look == Look::None {
            main.look = Look::Asked;
            main.waker.wake_by_ref();
        }
        Some(())
    }
}

/// Says each thing once.
#[derive(Default)]
struct Voice {
    said: BTreeSet<String>,
    notices: usize,
    /// The accusation that stands.
    accused: Option<Diagnosis>,
}

impl Voice {
    fn tell(&mut self, report: &Report) {
        let accused = report.diagnosis.filter(|&it| it != Diagnosis::Waiting);
        if accused.is_none() && self.accused.take().is_some() {
            ACCUSED.store(false, SeqCst);
            say("the program has moved on.\n");
        }
        let is_old = match accused {
            Some(_) => accused == self.accused,
            None => self.notices == MOST_NOTICES,
        };
        if !report.settled || is_old {
            return;
        }
        // Other tasks in the same places are no news.
        let places = report.tasks.iter().map(|it| (&it.spawned_at, &it.waits_at));
        if self
            .said
            .insert(format!("{accused:?}{:?}", BTreeSet::from_iter(places)))
        {
            self.notices += usize::from(accused.is_none());
            self.accused = accused;
            let text = report.describe(|place| place.code(crate::stack::root()));
            let headline = match accused {
                Some(_) => "something has stopped moving",
                None => "the program is waiting, which need not be a bug",
            };
            ACCUSED.store(accused.is_some(), SeqCst);
            say(&format!("{headline}.\n{text}"));
        }
    }
}
