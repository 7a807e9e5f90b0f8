//! What can be learned of the runtime and the process, beyond the tasks that are seen.

use std::time::Duration;

use crate::record::state::{Recorder, SEES_TASKS};

/// Follows the runtime's threads from one round of the watchdog to the next. It is all that shows
/// a spawned task blocking or spinning in a build where tokio does not tell of its tasks.
#[derive(Clone, Default)]
pub(crate) struct Workers {
    /// Each one's count of parks and unparks, which is odd while it is parked, and since when.
    counts: Vec<(u64, Duration)>,
    /// When one was last seen asleep for a whole round.
    rested: Duration,
}

impl Workers {
    pub fn update(&mut self, recorder: &Recorder) {
        let runtime = recorder.main.as_ref().and_then(|it| it.runtime.as_ref());
        let Some(metrics) = runtime.filter(|_| !SEES_TASKS).map(|it| it.metrics()) else {
            (self.counts, self.rested) = (Vec::new(), recorder.now);
            return;
        };
        self.counts.resize(metrics.num_workers(), (0, recorder.now));
        for (worker, known) in self.counts.iter_mut().enumerate() {
            let count = metrics.worker_park_unpark_count(worker);
            if count != known.0 {
                *known = (count, recorder.now);
            } else if count % 2 == 1 {
                self.rested = recorder.now;
            }
        }
    }

    /// Since when a thread has been inside one task.
    pub(super) fn held_since(&self) -> Option<Duration> {
        let awake = self.counts.iter().filter(|known| known.0 % 2 == 0);
        awake.map(|known| known.1).min()
    }

    /// Since when the threads have had no rest.
    pub(super) fn busy_since(&self) -> Option<Duration> {
        (!self.counts.is_empty()).then_some(self.rested)
    }
}

impl Recorder {
    /// How many tasks are alive that the recorder cannot see.
    pub(super) fn unseen_tasks(&self) -> usize {
        let runtime = self.main.as_ref().and_then(|main| main.runtime.as_ref());
        let runtime = runtime.filter(|_| !SEES_TASKS);
        runtime.map_or(0, |runtime| runtime.metrics().num_alive_tasks())
    }
}

#[cfg(all(tokio_unstable, feature = "tasks"))]
impl Recorder {
    pub(super) fn has_sockets(&self) -> bool {
        let runtime = self.main.as_ref().and_then(|main| main.runtime.as_ref());
        runtime.map(|it| it.metrics()).is_none_or(|metrics| {
            metrics.io_driver_fd_registered_count() > metrics.io_driver_fd_deregistered_count()
        })
    }

    /// How many threads the program has started itself. Windows does not say.
    pub(super) fn plain_threads(&self) -> Option<usize> {
        let runtime = self.main.as_ref()?.runtime.as_ref()?;
        let metrics = runtime.metrics();
        let workers = match runtime.runtime_flavor() {
            tokio::runtime::RuntimeFlavor::CurrentThread => 0,
            _ => metrics.num_workers(),
        };
        let known = self.threads + workers + metrics.num_blocking_threads();
        let is_open = self.watching > 0 || self.options.server.is_none();
        let all = num_threads::num_threads().filter(|_| is_open)?;
        Some(all.get().saturating_sub(known))
    }
}

#[cfg(not(all(tokio_unstable, feature = "tasks")))]
impl Recorder {
    pub(super) fn has_sockets(&self) -> bool {
        true
    }

    pub(super) fn plain_threads(&self) -> Option<usize> {
        None
    }
}
