use std::time::Duration;

use probe::Mistake::{AbandonedTask, Deadlock, IdlePlace, OverLimit, WrongResult};
use probe::{Gate, Jobs, Task, any, expect, expect_eq, fail, note, simulate};
use tokio::time::Instant;

use crate::answer::fetch_bounded;

probe::exercise! {
    checks: [a_free_place_is_filled_at_once, no_time_is_lost],
    demo: demo,
}

fn expect_under_way(jobs: &Jobs, (count, limit): (usize, usize), ended: usize) {
    let most = jobs.most_at_once();
    expect(
        OverLimit,
        most <= limit,
        &format!("{most} ran at once, with a limit of {limit}."),
    );
    expect(
        WrongResult,
        jobs.cancelled() == 0,
        "A request was dropped before its end.",
    );
    let (started, due) = (jobs.started(), count.min(ended + limit));
    if started < due {
        let running = jobs.running();
        let detail = match ended {
            0 if started == 1 => "One request runs, and no second starts beside it. Either they are awaited one by one, \
                                  or the running one keeps something that the next needs: a guard made in the head of a \
                                  `while let` lives through its body."
                .to_owned(),
            0 => format!("At the start, only {started} of the {limit} places are filled."),
            _ if running > 0 => format!(
                "A request has ended, and the next does not start while others are still running. \
                 It waits for a certain one, or for all, and not for whichever ends first."
            ),
            _ => "Every request so far has ended, and the next does not start: no place is given back.".to_owned(),
        };
        fail(IdlePlace, &detail);
    }
    let in_order: Vec<_> = (1..=started)
        .map(|number| format!("request {number}"))
        .collect();
    expect_eq(
        "the requests that have started",
        jobs.started_names(),
        in_order,
    );
}

fn a_free_place_is_filled_at_once() {
    let (count, limit) = any(
        "requests and limit",
        [(5, 2), (7, 3), (3, 1), (2, 2), (2, 10), (0, 2)],
    );
    let first_to_end = any(
        "which ends first",
        ["all together", "the oldest", "the newest"],
    );
    let (jobs, gates) = (
        Jobs::default(),
        Vec::from_iter((0..count).map(|_| Gate::shut())),
    );
    let mut task = Task::new(
        "fetch_bounded",
        fetch_bounded(jobs.gated_requests(&gates), limit),
    );
    let mut waiting: Vec<usize> = (0..count).collect();
    while !waiting.is_empty() {
        if task.poll().is_some() {
            let early = format!(
                "It returned with {} of {count} requests still to end.",
                waiting.len()
            );
            fail(
                if jobs.started() > 0 {
                    AbandonedTask
                } else {
                    WrongResult
                },
                &early,
            );
        }
        expect_under_way(&jobs, (count, limit), count - waiting.len());
        let running = waiting.len().min(limit);
        let ending = match first_to_end {
            "the newest" => running - 1..running,
            "the oldest" => 0..1,
            _ => 0..running,
        };
        for index in waiting.drain(ending) {
            note(&format!("`request {}` can end", index + 1));
            gates[index].open();
        }
    }
    let Some(mut results) = task.poll() else {
        fail(
            Deadlock,
            "Every request has ended, and `fetch_bounded` still waits.",
        )
    };
    jobs.expect_finished();
    results.sort();
    expect_eq("the results, sorted", results, (1..=count as u64).collect());
}

fn no_time_is_lost() {
    simulate(async {
        let (jobs, start) = (Jobs::default(), Instant::now());
        fetch_bounded(jobs.requests(&[503, 101, 113, 127, 131]), 2).await;
        let what = "the time for requests of 503, 101, 113, 127 and 131 ms, two at once";
        expect_eq(what, start.elapsed(), Duration::from_millis(503));
    });
}

fn demo() {
    simulate(async {
        let (jobs, start) = (Jobs::default(), Instant::now());
        let results = fetch_bounded(jobs.requests(&[500, 100, 110, 120, 130]), 2).await;
        let (time, most) = (start.elapsed(), jobs.most_at_once());
        println!("{results:?} took {time:?}, with at most {most} at once");
    });
}
