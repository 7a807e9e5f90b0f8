use std::time::Duration;

use probe::Mistake::{AbandonedTask, Deadlock, NeverAwaited, SequentialAwait, WrongResult};
use probe::{Gate, Jobs, Task, any, expect, expect_eq, expect_same, fail, simulate};
use tokio::time::Instant;

use crate::answer::fetch_all;

probe::exercise! {
    checks: [
        all_start_at_once_and_keep_their_order,
        it_takes_as_long_as_the_slowest,
        there_may_be_any_number_of_requests,
    ],
    demo: demo,
}

/// Ends the requests in this order, a group at a time.
fn expect_run(order: &[Vec<usize>]) {
    let count = order.concat().len();
    let (jobs, gates) = (
        Jobs::default(),
        Vec::from_iter((0..count).map(|_| Gate::shut())),
    );
    let mut task = Task::new("fetch_all", fetch_all(jobs.gated_requests(&gates)));
    for group in order {
        let returned = task.poll().is_some();
        let mistake = if jobs.started() > 0 {
            AbandonedTask
        } else {
            NeverAwaited
        };
        expect(
            mistake,
            !returned,
            "`fetch_all` returned before every request had ended.",
        );
        expect_same(
            SequentialAwait,
            "requests that have started",
            jobs.started(),
            count,
        );
        group.iter().for_each(|&index| gates[index].open());
    }
    let Some(results) = task.poll() else {
        fail(
            Deadlock,
            "Every request has ended, and `fetch_all` still waits.",
        )
    };
    jobs.expect_finished();
    let in_order = results.iter().copied().eq(1..=count as u64);
    let shown = &results[..results.len().min(12)];
    expect(
        WrongResult,
        in_order,
        &format!(
            "The results should be those of requests 1 to {count}, in that order. There are {}: {shown:?}",
            results.len()
        ),
    );
}

fn all_start_at_once_and_keep_their_order() {
    let order = any(
        "the order in which they end",
        [[1, 2, 3], [2, 3, 1], [3, 2, 1], [3, 1, 2]],
    );
    expect_run(&order.map(|number| vec![number - 1]));
}

fn it_takes_as_long_as_the_slowest() {
    simulate(async {
        let (jobs, start) = (Jobs::default(), Instant::now());
        let results = fetch_all(jobs.requests(&[307, 101, 211])).await;
        expect_eq(
            "the time for requests of 307, 101 and 211 ms",
            start.elapsed(),
            Duration::from_millis(307),
        );
        expect_eq("the results", results, vec![307, 101, 211]);
    });
}

fn there_may_be_any_number_of_requests() {
    match any("the number of requests", [0, 1, 300]) {
        0 => expect_run(&[]),
        count => expect_run(&[(0..count).rev().collect()]),
    }
}

fn demo() {
    simulate(async {
        let start = Instant::now();
        let results = fetch_all(Jobs::default().requests(&[300, 100, 200])).await;
        println!("{results:?} took {:?}", start.elapsed());
    });
}
