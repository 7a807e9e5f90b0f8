//! A thread that ends a run which does not end by itself, and says in what way it is stuck.

use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use tokio::runtime::Handle;

use super::rest::others_are_at_rest;
use crate::Mistake::{self, BusyWait, NeverYielded, WrongResult};
use crate::report::{end, is_judging};
use crate::stand_in::napping;
use crate::{fail, lock, watching};

/// Time is counted in ticks, so that a stall of the whole machine is not held against the answer.
const TICK: Duration = Duration::from_millis(100);
const TICKS_FOR_A_RUN: usize = 24;
const TICKS_FOR_A_DEMO: usize = 50;
const TICKS_IF_FORETOLD: usize = 8;

struct Watch {
    ticks: usize,
    foretold: Option<(usize, Mistake, String)>,
    runtime: Option<Handle>,
}

static WATCH: Mutex<Watch> = Mutex::new(Watch {
    ticks: 0,
    foretold: None,
    runtime: None,
});

/// Says what it means if from here on every thread goes to sleep, and the run does not end within
/// a second. It holds until the next call, or a [`hold_back`](crate::hold_back).
pub fn if_stuck(mistake: Mistake, detail: &str) {
    let mut watch = lock(&WATCH);
    watch.foretold = Some((watch.ticks + TICKS_IF_FORETOLD, mistake, detail.to_owned()));
}

pub(crate) fn rewind() {
    let mut watch = lock(&WATCH);
    (watch.ticks, watch.foretold) = (0, None);
}

/// While this lives, the answer runs on that runtime.
pub(crate) struct Watched(Option<Handle>);

impl Watched {
    pub fn new(runtime: &Handle) -> Self {
        Self(lock(&WATCH).runtime.replace(runtime.clone()))
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        lock(&WATCH).runtime = self.0.take();
    }
}

pub(crate) fn start() {
    thread::spawn(|| {
        loop {
            thread::sleep(TICK);
            tick();
        }
    });
}

fn tick() {
    let mut watch = lock(&WATCH);
    watch.ticks += 1;
    let (ticks, foretold, runtime) = (watch.ticks, watch.foretold.clone(), watch.runtime.clone());
    drop(watch);
    if let Some((due, mistake, detail)) = &foretold
        && ticks >= *due
        && (napping().is_some() || others_are_at_rest())
        && lock(&WATCH).foretold == foretold
    {
        match napping() {
            Some(place) => fail(*mistake, &format!("{detail}\nIt sleeps at {place}.")),
            None => fail(*mistake, detail),
        }
    }
    if is_judging() && ticks >= TICKS_FOR_A_RUN || runtime.is_some() && ticks >= TICKS_FOR_A_DEMO {
        diagnose(runtime);
    }
}

fn diagnose(runtime: Option<Handle>) -> ! {
    if let Some(diagnosis) = watching::report().and_then(|report| report.diagnosis) {
        let mut mistakes = Mistake::ALL.iter().copied();
        let mistake = mistakes.find(|mistake| mistake.name() == diagnosis.name());
        end(mistake.unwrap_or(WrongResult), "It does not finish.", true);
    }
    let takes_turns = runtime.is_some_and(|runtime| {
        let (ran, heard) = mpsc::channel();
        runtime.spawn(async move { ran.send(()) });
        heard.recv_timeout(3 * TICK).is_ok()
    });
    let (mistake, detail) = match (takes_turns, (0..3).any(|_| others_are_at_rest())) {
        (true, true) => (
            WrongResult,
            "It is stuck: every task waits, and nothing comes.",
        ),
        (true, false) => (
            BusyWait,
            "It is polled again and again, and does not finish.",
        ),
        (false, true) => (
            NeverYielded,
            "Its thread is blocked, in a call that does not return.",
        ),
        (false, false) => (
            NeverYielded,
            "Its thread is busy, in a loop that does not end.",
        ),
    };
    end(mistake, detail, mistake == WrongResult)
}
