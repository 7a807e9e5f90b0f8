//! What `#[lens::watch]` puts into a function.

use std::{env, thread};

use crate::record::state::{Options, SEES_TASKS, lock, with};
use crate::recording::FILE_VARIABLE;
use crate::session::{finish, say};
use crate::stack;
use crate::watchdog::start;

/// Wraps the work that `block_in_place` is given. On main's thread, tokio gives no sign of that.
#[doc(hidden)]
pub fn in_place<T>(work: impl FnOnce() -> T) -> impl FnOnce() -> T {
    with(|recorder, here| {
        recorder
            .tasks
            .get_mut(&here.task()?)
            .map(|it| it.in_place = true)
    });
    work
}

/// Writes the recording when it is dropped, which is after the runtime and its tasks are.
#[doc(hidden)]
pub struct Watching(());

impl Watching {
    pub fn begin(layer: bool) -> Self {
        if env::var_os(FILE_VARIABLE).is_some() {
            if !SEES_TASKS {
                say("this build lacks `--cfg tokio_unstable`, so only the main task is seen.\n");
            }
            let is_course = stack::root().join("course/lens").is_dir();
            start(Options {
                layer,
                server: is_course.then_some("test-server/src"),
                ..Options::default()
            });
        }
        if let Some(mut recorder) = lock() {
            // The test harness runs a test on a thread of its own, and only waits for it.
            let is_test = env::var_os("RUST_TEST_THREADS").is_some();
            recorder.threads = 2 + usize::from(is_test && thread::current().name() != Some("main"));
            recorder.watching += 1;
        }
        Self(())
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        let is_last = lock().is_some_and(|mut recorder| {
            recorder.watching -= 1;
            recorder.watching == 0
        });
        if is_last {
            finish(None);
            lock().iter_mut().for_each(|it| it.endings.clear());
        }
    }
}
