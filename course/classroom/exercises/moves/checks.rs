use std::sync::Barrier;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread;

use probe::Mistake::WrongResult;
use probe::{any, expect, expect_eq, if_stuck};

use crate::answer::in_background;

probe::exercise! {
    checks: [the_thread_outlives_the_name, fetch_runs_once_on_the_new_thread, the_caller_does_not_wait],
    demo: demo,
}

fn the_thread_outlives_the_name() {
    let name = any("the host", ["localhost", " Bücher.example "]);
    let host = String::from(name);
    let handle = in_background(&host, |host| format!("the page of {host}"));
    drop(host);
    expect_eq(
        "the result",
        handle.join().ok(),
        Some(format!("the page of {name}")),
    );
}

fn fetch_runs_once_on_the_new_thread() {
    static CALLS: AtomicUsize = AtomicUsize::new(0);
    let handle = in_background("localhost", |_| {
        CALLS.fetch_add(1, SeqCst);
        format!("{:?}", thread::current().id())
    });
    let returned = format!("{:?}", handle.thread().id());
    let there = handle.join().unwrap_or_default();
    let elsewhere = there != format!("{:?}", thread::current().id());
    expect(
        WrongResult,
        elsewhere,
        "`fetch` ran on the caller's thread.",
    );
    expect(
        WrongResult,
        there == returned,
        "The handle is not that of the thread that ran `fetch`.",
    );
    expect_eq("calls of `fetch`", CALLS.load(SeqCst), 1);
}

fn the_caller_does_not_wait() {
    static RETURNED: Barrier = Barrier::new(2);
    if_stuck(
        WrongResult,
        "`in_background` does not return while `fetch` is still at work.",
    );
    let handle = in_background("localhost", |_| {
        RETURNED.wait();
        String::new()
    });
    RETURNED.wait();
    let _ = handle.join();
}

fn demo() {
    let fetch = |host: &str| format!("{host} was fetched on {:?}", thread::current().id());
    let handle = in_background("localhost", fetch);
    println!("main goes on, on {:?}", thread::current().id());
    println!("{}", handle.join().unwrap_or_default());
}
