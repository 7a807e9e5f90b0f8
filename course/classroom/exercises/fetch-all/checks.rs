use std::time::Duration;

use probe::Mistake::SequentialAwait;
use probe::{Jobs, expect_eq, expect_same, simulate};
use tokio::time::Instant;

use crate::answer::fetch_all;

probe::exercise! {
    checks: [the_requests_overlap_and_keep_their_order, no_requests_give_no_results],
    demo: demo,
}

fn the_requests_overlap_and_keep_their_order() {
    simulate(async {
        let (jobs, start) = (Jobs::default(), Instant::now());
        let results = fetch_all(jobs.requests(&[300, 100, 200])).await;
        jobs.expect_finished();
        let what = "the time for requests of 300, 100 and 200 ms";
        expect_same(
            SequentialAwait,
            what,
            start.elapsed(),
            Duration::from_millis(300),
        );
        expect_eq("the results", results, vec![300, 100, 200]);
    });
}

fn no_requests_give_no_results() {
    simulate(async {
        let results = fetch_all(Jobs::default().requests(&[])).await;
        expect_eq("the results", results, vec![]);
    });
}

fn demo() {
    simulate(async {
        let start = Instant::now();
        let results = fetch_all(Jobs::default().requests(&[300, 100, 200])).await;
        println!("{results:?} took {:?}", start.elapsed());
    });
}
