//! For an answer that is a test: runs it on right and on broken code, as `#[tokio::test]` would.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::Pin;
use std::sync::Mutex;

use tokio::runtime::Builder;
use tokio::time::timeout;

use crate::Mistake::{FalseAlarm, WeakTest};
use crate::waiting::runtime::A_DAY;
use crate::waiting::watchdog::Watched;
use crate::{fail, lock, note};

/// The latest panic of the test that is running, if one is.
static PANIC: Mutex<Option<String>> = Mutex::new(None);

/// Takes a panic's `message` if a test is running, for which a panic is only a way to fail.
pub(crate) fn takes_panic(message: &str) -> bool {
    let mut latest = lock(&PANIC);
    latest.as_mut().map(|it| message.clone_into(it)).is_some()
}

/// The learner's test, applied to one implementation.
pub struct Trial {
    implementation: &'static str,
    test: Pin<Box<dyn Future<Output = ()>>>,
}

enum Outcome {
    Passes,
    Fails(String),
    Hangs,
}

impl Trial {
    /// `implementation` completes "an implementation that ...".
    pub fn new(implementation: &'static str, test: impl Future<Output = ()> + 'static) -> Self {
        let test = Box::pin(test);
        Self {
            implementation,
            test,
        }
    }

    fn run(self) -> Outcome {
        note(&format!(
            "the test runs on one that {}",
            self.implementation
        ));
        let mut builder = Builder::new_current_thread();
        let runtime = builder.enable_all().start_paused(true).build();
        let runtime = runtime.expect("a runtime can be built");
        let _watched = Watched::new(runtime.handle());
        *lock(&PANIC) = Some(String::new());
        let run = move || runtime.block_on(async { timeout(365 * A_DAY, self.test).await });
        let ended = catch_unwind(AssertUnwindSafe(run));
        match (ended, lock(&PANIC).take().unwrap_or_default()) {
            (Ok(Ok(())), _) => Outcome::Passes,
            (Ok(Err(_)), _) => Outcome::Hangs,
            (Err(_), message) => Outcome::Fails(message),
        }
    }
}

/// Fails with `false-alarm` unless the test passes on each of these.
pub fn test_accepts(right: Vec<Trial>) {
    for trial in right {
        let on = format!("on a right implementation, which {}", trial.implementation);
        match trial.run() {
            Outcome::Passes => {}
            Outcome::Fails(why) => fail(FalseAlarm, &format!("The test fails {on}.\n{why}")),
            Outcome::Hangs => fail(FalseAlarm, &format!("The test hangs {on}.")),
        }
    }
}

/// Fails with `weak-test` unless the test fails on each of these.
pub fn test_catches(broken: Vec<Trial>) {
    for trial in broken {
        let on = format!("on an implementation that {}", trial.implementation);
        match trial.run() {
            Outcome::Fails(_) => {}
            Outcome::Passes => fail(WeakTest, &format!("The test passes {on}.")),
            Outcome::Hangs => fail(WeakTest, &format!("The test hangs {on}.")),
        }
    }
}

/// A demo: prints what the test makes of each implementation.
pub fn show_trials(right: Vec<Trial>, broken: Vec<Trial>) {
    for (heading, trials) in [("Right", right), ("Broken", broken)] {
        println!("{heading} implementations:");
        for trial in trials {
            let implementation = trial.implementation;
            let outcome = match trial.run() {
                Outcome::Passes => "passes",
                Outcome::Fails(_) => "fails",
                Outcome::Hangs => "hangs",
            };
            println!("  the test {outcome} on one that {implementation}");
        }
    }
}
