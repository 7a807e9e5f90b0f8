//! Two threads that take turns, so that one can cut in on the other at each lock, unlock and wake.

use std::cell::RefCell;
use std::fmt::Arguments;
use std::sync::{Arc, Condvar, Mutex};
use std::thread;
use std::time::Duration;

use super::choice::{blame, choose, strikes};
use crate::Mistake::{Deadlock, RaceCondition};
use crate::{fail, lock};

/// A thread that blocks on something which the probe cannot see keeps the turn for this many short
/// waits. They last longer on a busy machine, where that thread may need longer too.
const PATIENCE: usize = 100;
const MOST_HANDOVERS: usize = 1000;

/// One of the two threads.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Side {
    Here,
    There,
}

struct Turns {
    current: Side,
    one_is_done: bool,
    handovers: usize,
    interrupted: Option<Side>,
}

#[derive(Clone)]
struct Runner {
    side: Side,
    name: String,
    shared: Arc<(Mutex<Turns>, Condvar)>,
}

thread_local! {
    static RUNNER: RefCell<Option<Runner>> = const { RefCell::new(None) };
}

/// Runs `here` on this thread and `there` on another: one after the other in both orders, and then
/// each in the middle of the other, at every lock, unlock, wake and clone of a waker. A wrong result
/// is then `race-condition`. The events call the two by `names`.
pub fn race<T>(names: [&str; 2], here: impl FnOnce() -> T, there: impl FnOnce() + Send) -> T {
    let mut output = None;
    interleave(names, Box::new(|| output = Some(here())), Box::new(there));
    output.expect("both sides have run")
}

/// Returns the side that was interrupted.
pub(crate) fn interleave(
    names: [&str; 2],
    here: Box<dyn FnOnce() + '_>,
    there: Box<dyn FnOnce() + Send + '_>,
) -> Option<Side> {
    let turns = Turns {
        current: [Side::Here, Side::There][choose(2)],
        one_is_done: false,
        handovers: 0,
        interrupted: None,
    };
    let shared = Arc::new((Mutex::new(turns), Condvar::new()));
    let runner = |side, name: &str| Runner {
        side,
        name: name.to_owned(),
        shared: shared.clone(),
    };
    let other = runner(Side::There, names[1]);
    thread::scope(|scope| {
        scope.spawn(|| other.run(there));
        runner(Side::Here, names[0]).run(here);
    });
    lock(&shared.0).interrupted
}

/// A `moment` at which the other thread may cut in.
pub(crate) fn crossing(moment: Arguments) {
    if let Some(runner) = racing()
        && strikes()
    {
        let name = &runner.name;
        let disturbance = format!("the other thread cuts in on {name}, {moment}");
        blame(RaceCondition, &disturbance);
        lock(&runner.shared.0).interrupted = Some(runner.side);
        runner.hand_over();
    }
}

/// Lets the other thread go on until it has given up a lock that this one wants.
pub(crate) fn make_way(is_free: &dyn Fn() -> bool) {
    while let Some(runner) = racing()
        && !is_free()
    {
        runner.hand_over();
    }
}

/// This thread's part in a race that is still open.
fn racing() -> Option<Runner> {
    let runner = RUNNER.try_with(|runner| runner.borrow().clone()).ok()??;
    let over = lock(&runner.shared.0).one_is_done;
    (!over).then_some(runner)
}

impl Runner {
    fn run(self, work: Box<dyn FnOnce() + '_>) {
        self.wait_for_turn();
        RUNNER.set(Some(self.clone()));
        work();
        RUNNER.set(None);
        lock(&self.shared.0).one_is_done = true;
        self.shared.1.notify_all();
    }

    fn hand_over(&self) {
        let mut turns = lock(&self.shared.0);
        turns.handovers += 1;
        if turns.handovers == MOST_HANDOVERS {
            fail(
                Deadlock,
                "Each thread waits for a lock that the other holds.",
            );
        }
        turns.current = match self.side {
            Side::Here => Side::There,
            Side::There => Side::Here,
        };
        drop(turns);
        self.shared.1.notify_all();
        self.wait_for_turn();
    }

    fn wait_for_turn(&self) {
        let mut turns = lock(&self.shared.0);
        for _ in 0..PATIENCE {
            if turns.current == self.side || turns.one_is_done {
                break;
            }
            let waited = self.shared.1.wait_timeout(turns, Duration::from_millis(1));
            turns = waited.expect("the first panic ends the process").0;
        }
        turns.current = self.side;
    }
}
