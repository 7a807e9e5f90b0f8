use std::thread;

use probe::Mistake::WrongResult;
use probe::{expect, expect_eq};

use crate::answer::in_background;

probe::exercise! {
    checks: [the_thread_outlives_the_name, fetch_runs_on_another_thread],
    demo: demo,
}

fn the_thread_outlives_the_name() {
    let host = String::from("localhost");
    let handle = in_background(&host, |host| format!("the page of {host}"));
    drop(host);
    let page = handle.join().ok();
    expect_eq("the result", page.as_deref(), Some("the page of localhost"));
}

fn fetch_runs_on_another_thread() {
    let thread_id = |_: &str| format!("{:?}", thread::current().id());
    let there = in_background("localhost", thread_id).join().ok();
    let elsewhere = there != Some(thread_id(""));
    expect(
        WrongResult,
        elsewhere,
        "`fetch` ran on the caller's thread.",
    );
}

fn demo() {
    let fetch = |host: &str| format!("{host} was fetched on {:?}", thread::current().id());
    let handle = in_background("localhost", fetch);
    println!("main goes on, on {:?}", thread::current().id());
    println!("{}", handle.join().unwrap_or_default());
}
