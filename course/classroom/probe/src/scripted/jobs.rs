//! Futures to hand to an answer, which record what it does with them.

use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::sync::Semaphore;

use super::count_input;
use crate::Mistake::{AbandonedTask, NeverAwaited, Panic};
use crate::{fail, lock, note};

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Made,
    Running,
    Finished,
    Cancelled,
}

#[derive(Default)]
struct Ledger {
    jobs: Vec<(String, Stage)>,
    running: usize,
    most_at_once: usize,
}

impl Ledger {
    fn count(&self, stage: Stage) -> usize {
        self.jobs.iter().filter(|job| job.1 == stage).count()
    }
}

/// Makes jobs, and keeps the record of them.
#[derive(Clone, Default)]
pub struct Jobs(Arc<Mutex<Ledger>>);

impl Jobs {
    /// A job that takes this long from its first poll. Use it on a paused clock.
    pub fn timed(&self, name: &str, milliseconds: u64) -> Job {
        let time = Duration::from_millis(milliseconds);
        self.job(name, async move { tokio::time::sleep(time).await })
    }

    /// A timed job for each of these milliseconds, which gives them as its result.
    pub fn requests(&self, milliseconds: &[u64]) -> Vec<Pin<Box<dyn Future<Output = u64> + Send>>> {
        let request = |&time: &u64| {
            let job = self.timed(&format!("the {time} ms request"), time);
            Box::pin(async move {
                job.await;
                time
            }) as _
        };
        milliseconds.iter().map(request).collect()
    }

    /// A job for each gate, which gives its number, from 1, as its result.
    pub fn gated_requests(&self, gates: &[Gate]) -> Vec<Pin<Box<dyn Future<Output = u64> + Send>>> {
        let request = |(gate, number): (_, u64)| {
            let job = self.gated(&format!("request {number}"), gate);
            Box::pin(async move {
                job.await;
                number
            }) as _
        };
        gates.iter().zip(1..).map(request).collect()
    }

    /// A job that waits until the gate is open.
    pub fn gated(&self, name: &str, gate: &Gate) -> Job {
        let gate = gate.clone();
        self.job(name, async move { drop(gate.0.acquire().await) })
    }

    fn job(&self, name: &str, work: impl Future<Output = ()> + Send + 'static) -> Job {
        let mut ledger = lock(&self.0);
        ledger.jobs.push((name.to_owned(), Stage::Made));
        Job {
            jobs: self.clone(),
            index: ledger.jobs.len() - 1,
            work: Box::pin(work),
        }
    }

    /// How many have been polled.
    pub fn started(&self) -> usize {
        let ledger = lock(&self.0);
        ledger.jobs.len() - ledger.count(Stage::Made)
    }

    /// The names of those that have been polled, in the order in which they were made.
    pub fn started_names(&self) -> Vec<String> {
        let ledger = lock(&self.0);
        let started = ledger.jobs.iter().filter(|job| job.1 != Stage::Made);
        started.map(|job| job.0.clone()).collect()
    }

    /// How many have been polled, and have neither finished nor been dropped.
    pub fn running(&self) -> usize {
        lock(&self.0).running
    }

    /// How many were dropped while they ran.
    pub fn cancelled(&self) -> usize {
        lock(&self.0).count(Stage::Cancelled)
    }

    /// The most that ever ran at the same time.
    pub fn most_at_once(&self) -> usize {
        lock(&self.0).most_at_once
    }

    /// Fails with `never-awaited` or `abandoned-task` unless every job ran to its end.
    pub fn expect_finished(&self) {
        for (name, stage) in &lock(&self.0).jobs {
            match stage {
                Stage::Finished => {}
                Stage::Made => fail(NeverAwaited, &format!("`{name}` was never polled.")),
                _ => fail(AbandonedTask, &format!("`{name}` had not finished.")),
            }
        }
    }
}

/// A future from [`Jobs`].
pub struct Job {
    jobs: Jobs,
    index: usize,
    work: Pin<Box<dyn Future<Output = ()> + Send>>,
}

impl Job {
    fn advance(&self, from: Stage, to: Stage, event: &str) {
        let mut ledger = lock(&self.jobs.0);
        let (name, stage) = &mut ledger.jobs[self.index];
        if *stage == from {
            *stage = to;
            note(&format!("`{name}` {event}"));
            count_input();
            ledger.running += usize::from(to == Stage::Running);
            ledger.running -= usize::from(from == Stage::Running);
            ledger.most_at_once = ledger.most_at_once.max(ledger.running);
        }
    }
}

impl Future for Job {
    type Output = ();

    fn poll(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<()> {
        if let (name, Stage::Finished) = &lock(&self.jobs.0).jobs[self.index] {
            fail(Panic, &format!("`{name}` was polled again after `Ready`."));
        }
        self.advance(Stage::Made, Stage::Running, "starts");
        ready!(self.work.as_mut().poll(cx));
        self.advance(Stage::Running, Stage::Finished, "finishes");
        Poll::Ready(())
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.advance(Stage::Made, Stage::Made, "is dropped, never polled");
        self.advance(Stage::Running, Stage::Cancelled, "is dropped, unfinished");
    }
}

/// Holds back [`Jobs::gated`] until the check opens it.
#[derive(Clone)]
pub struct Gate(Arc<Semaphore>);

impl Gate {
    /// A gate that nothing has passed.
    pub fn shut() -> Self {
        Self(Arc::new(Semaphore::new(0)))
    }

    /// Wakes the jobs that wait here, and lets later ones straight through.
    pub fn open(&self) {
        // A closed semaphore makes nobody wait.
        self.0.close();
    }
}
