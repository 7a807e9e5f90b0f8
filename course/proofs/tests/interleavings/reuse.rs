//! What must hold of a waiter that is awaited again and again.

use std::io::ErrorKind::{BrokenPipe, ConnectionReset};

use loom::sync::Arc;
use loom::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use loom::{model, thread};

use super::claims::{signal_from_a_thread, wait};
use super::waiter::Waiter;

#[test]
fn an_error_comes_after_the_wakes_before_it_and_stays() {
    model(|| {
        let (mut waiter, signal) = Waiter::new();
        thread::spawn(move || {
            signal.wake(Ok(()));
            signal.wake(Err(ConnectionReset.into()));
            signal.wake(Ok(()));
        });
        assert_eq!(wait(&mut waiter), Ok(()));
        assert_eq!(wait(&mut waiter), Err(ConnectionReset));
        assert_eq!(wait(&mut waiter), Err(ConnectionReset));
    });
}

#[test]
fn of_two_racing_errors_one_wins_for_good() {
    model(|| {
        let (mut waiter, signal) = Waiter::new();
        let signal = Arc::new(signal);
        let threads = [ConnectionReset, BrokenPipe].map(|kind| {
            let signal = signal.clone();
            thread::spawn(move || signal.wake(Err(kind.into())))
        });
        let first = wait(&mut waiter);
        assert!(matches!(first, Err(ConnectionReset | BrokenPipe)));
        for thread in threads {
            thread.join().unwrap();
        }
        assert_eq!(wait(&mut waiter), first);
    });
}

/// This is how `Reader` and `Writer` use their waiters.
#[test]
fn a_loop_that_looks_and_then_waits_sees_every_change() {
    model(|| {
        let (mut waiter, signal) = Waiter::new();
        // `Relaxed`, so that only the waiter's own lock can make a change visible.
        let changes = Arc::new(AtomicUsize::new(0));
        let theirs = changes.clone();
        let thread = signal_from_a_thread(signal, move |signal| {
            for change in 1..=2 {
                theirs.store(change, Relaxed);
                signal.wake(Ok(()));
            }
        });
        while changes.load(Relaxed) < 2 {
            assert_eq!(wait(&mut waiter), Ok(()));
        }
        thread.join().unwrap();
    });
}
