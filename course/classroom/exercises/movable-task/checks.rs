use std::io::{self, ErrorKind::TimedOut};
use std::sync::{Arc, Mutex};

use probe::Mistake::SwallowedError;
use probe::{Jobs, any, expect_eq, expect_error, expect_ok, race, simulate};
use tokio::runtime::Builder;
use tokio::time::{Duration, sleep};

use crate::answer::{Stats, start};

probe::exercise! {
    checks: [downloads_that_overlap_are_all_counted, a_failure_adds_no_bytes, two_threads_lose_no_count],
    demo: demo,
}

fn download(milliseconds: u64, page: &'static str) -> impl Future<Output = io::Result<String>> {
    let job = Jobs::default().timed(page, milliseconds);
    async move {
        job.await;
        Ok(page.to_owned())
    }
}

fn expect_stats(when: &str, stats: &Mutex<Stats>, started: usize, bytes: usize) {
    let stats = *stats.lock().expect("no holder panics");
    expect_eq(when, stats, Stats { started, bytes });
}

fn downloads_that_overlap_are_all_counted() {
    simulate(async {
        let stats = Arc::default();
        let first = start(
            download(any("the first taking", [100, 300]), "one"),
            Arc::clone(&stats),
        );
        let second = start(download(200, "second"), Arc::clone(&stats));
        sleep(Duration::from_millis(50)).await;
        expect_stats("while both are under way", &stats, 2, 0);
        for (task, page) in [(first, "one"), (second, "second")] {
            let result = task.await.unwrap_or_else(|error| Err(error.into()));
            expect_eq("the page", &*expect_ok("the download", result), page);
        }
        expect_stats("when both have ended", &stats, 2, 9);
    });
}

fn a_failure_adds_no_bytes() {
    simulate(async {
        let stats = Arc::default();
        let ended = start(async { Err(TimedOut.into()) }, Arc::clone(&stats)).await;
        let result = ended.unwrap_or_else(|error| Err(error.into()));
        expect_error(SwallowedError, "the download", result, TimedOut);
        expect_stats("after a failure", &stats, 1, 0);
    });
}

fn two_threads_lose_no_count() {
    let stats = Arc::default();
    let run = || {
        let runtime = Builder::new_current_thread()
            .build()
            .expect("a runtime can be built");
        let _inside = runtime.enter();
        drop(runtime.block_on(start(async { Ok("one".to_owned()) }, Arc::clone(&stats))));
    };
    race(["one worker", "another worker"], run, run);
    expect_stats("when both have ended", &stats, 2, 6);
}

fn demo() {
    simulate(async {
        let stats = Arc::default();
        let page = start(download(100, "Hello, World!"), Arc::clone(&stats)).await;
        println!("{page:?}, and {stats:?}");
    });
}
