use std::time::Duration;

use probe::Mistake::{SequentialAwait, WrongResult};
use probe::{Jobs, expect, expect_eq, expect_same, simulate};
use tokio::time::Instant;

use crate::answer::fetch_bounded;

probe::exercise! {
    checks: [a_free_place_is_filled_at_once, a_limit_of_one_is_one_by_one, the_limit_may_be_ample],
    demo: demo,
}

fn expect_run(times: &[u64], limit: usize, total: u64) {
    simulate(async {
        let (jobs, start) = (Jobs::default(), Instant::now());
        let mut results = fetch_bounded(jobs.requests(times), limit).await;
        jobs.expect_finished();
        let too_many = format!(
            "{} ran at once, with a limit of {limit}.",
            jobs.most_at_once()
        );
        expect(WrongResult, jobs.most_at_once() <= limit, &too_many);
        let what = format!("the time for {times:?} ms, {limit} at once");
        expect_same(
            SequentialAwait,
            &what,
            start.elapsed(),
            Duration::from_millis(total),
        );
        let mut expected = times.to_vec();
        results.sort();
        expected.sort();
        expect_eq("the results, sorted", results, expected);
    });
}

fn a_free_place_is_filled_at_once() {
    expect_run(&[500, 100, 110, 120, 130], 2, 500);
}

fn a_limit_of_one_is_one_by_one() {
    expect_run(&[100, 200, 300], 1, 600);
}

fn the_limit_may_be_ample() {
    expect_run(&[100, 200], 10, 200);
}

fn demo() {
    simulate(async {
        let (jobs, start) = (Jobs::default(), Instant::now());
        let results = fetch_bounded(jobs.requests(&[500, 100, 110, 120, 130]), 2).await;
        let (time, most) = (start.elapsed(), jobs.most_at_once());
        println!("{results:?} took {time:?}, with at most {most} at once");
    });
}
