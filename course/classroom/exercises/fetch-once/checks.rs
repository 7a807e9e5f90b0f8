use std::io::{self, ErrorKind::TimedOut};

use futures::executor::block_on;
use probe::Mistake::{SequentialAwait, SwallowedError};
use probe::{
    Gate, Jobs, Task, any, expect_eq, expect_error, expect_ok, expect_same, note, race, simulate,
};

use crate::answer::Cache;

probe::exercise! {
    checks: [
        a_page_is_fetched_once,
        other_paths_do_not_wait,
        one_who_waits_takes_over,
        two_threads_share_a_fetch,
    ],
    demo: demo,
}

#[derive(Default)]
struct Site {
    cache: Cache,
    jobs: Jobs,
}

impl Site {
    /// The caller's fetch gives the caller's name as the page, or an error if that is "unlucky".
    fn get(
        &self,
        caller: &'static str,
        path: &'static str,
        gate: &Gate,
    ) -> impl Future<Output = io::Result<String>> + Send + use<'_> {
        let job = self.jobs.gated(&format!("the fetch of {caller}"), gate);
        self.cache.get(path, async move {
            job.await;
            match caller {
                "unlucky" => Err(TimedOut.into()),
                _ => Ok(caller.to_owned()),
            }
        })
    }

    fn waiting(
        &self,
        caller: &'static str,
        path: &'static str,
        gate: &Gate,
    ) -> Task<'_, io::Result<String>> {
        let mut task = Task::new(caller, self.get(caller, path, gate));
        task.expect_pending("no fetch of its page has ended");
        task
    }
}

fn expect_page(result: io::Result<String>, fetcher: &str) {
    expect_eq(
        "whose fetch the page is from",
        &*expect_ok("get", result),
        fetcher,
    );
}

fn a_page_is_fetched_once() {
    let (site, gate) = (Site::default(), Gate::shut());
    let tasks = ["first", "second", "third"].map(|caller| site.waiting(caller, "/", &gate));
    expect_eq(
        "fetches of one page, for three callers",
        site.jobs.started(),
        1,
    );
    gate.open();
    for task in tasks {
        expect_page(task.expect_woken("the page has come"), "first");
    }
    let late = Task::new("late", site.get("late", "/", &gate));
    expect_page(late.expect_ready("the page is in the cache"), "first");
    expect_eq("fetches in all", site.jobs.started(), 1);
}

fn other_paths_do_not_wait() {
    let (site, slow, quick) = (Site::default(), Gate::shut(), Gate::shut());
    let _fetching = site.waiting("first", "/slow", &slow);
    let _queued = any("a second caller for /slow", [false, true])
        .then(|| site.waiting("second", "/slow", &slow));
    let other = site.waiting("other", "/quick", &quick);
    expect_same(
        SequentialAwait,
        "fetches under way, for two paths",
        site.jobs.running(),
        2,
    );
    quick.open();
    expect_page(other.expect_woken("its page has come"), "other");
}

fn one_who_waits_takes_over() {
    let (site, first_gate, gate) = (Site::default(), Gate::shut(), Gate::shut());
    let first = site.waiting("unlucky", "/", &first_gate);
    let mut others = ["heir", "heir"].map(|caller| site.waiting(caller, "/", &gate));
    if any("the first fetch", ["fails", "is cancelled"]) == "fails" {
        first_gate.open();
        expect_error(
            SwallowedError,
            "get",
            first.expect_woken("its fetch has failed"),
            TimedOut,
        );
    } else {
        note("the first caller gives up");
        drop(first);
    }
    for task in &mut others {
        task.expect_pending("the page has yet to be fetched");
    }
    let mut newcomer = site.waiting("newcomer", "/", &gate);
    expect_eq("fetches under way after that", site.jobs.running(), 1);
    gate.open();
    let mut left = Vec::from_iter(others.iter_mut().chain([&mut newcomer]));
    for _ in 0..left.len() {
        left.retain_mut(|task| task.poll().map(|page| expect_page(page, "heir")).is_none());
    }
    expect_eq(
        "callers who still wait, when the page has come",
        left.len(),
        0,
    );
}

fn two_threads_share_a_fetch() {
    let (site, gate) = (Site::default(), Gate::shut());
    let mut gets = [(); 2].map(|()| Box::pin(site.get("either", "/", &gate)));
    let [here, there] = &mut gets;
    let begin = |get: &mut _| block_on(async { drop(futures::poll!(get)) });
    race(
        ["one caller", "another caller"],
        || begin(here),
        || begin(there),
    );
    expect_eq(
        "fetches of one page, for two callers",
        site.jobs.started(),
        1,
    );
}

fn demo() {
    simulate(async {
        let (cache, jobs, start) = (
            Cache::default(),
            Jobs::default(),
            tokio::time::Instant::now(),
        );
        let get = |path: &'static str| {
            let job = jobs.timed(path, 100);
            cache.get(path, async move {
                job.await;
                Ok(path.to_owned())
            })
        };
        let _ = tokio::join!(get("/a"), get("/b"), get("/a"), get("/c"));
        println!(
            "three pages of 100 ms: {} fetches, in {:?}",
            jobs.started(),
            start.elapsed()
        );
    });
}
