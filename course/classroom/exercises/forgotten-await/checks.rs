use std::cell::RefCell;
use std::io::{self, ErrorKind};

use probe::Mistake::{SwallowedError, WrongResult};
use probe::{Jobs, Task, any, expect, expect_eq, expect_error, fallible, with_each_failure};

use crate::answer::visit;

probe::exercise! {
    checks: [every_request_is_made_in_turn_until_one_fails],
    demo: demo,
}

fn run(pages: &[&str], jobs: &Jobs, asked: &RefCell<Vec<String>>) -> io::Result<()> {
    let failed = &std::cell::Cell::new(false);
    let get = |path: &str| {
        let (job, path) = (jobs.timed(path, 600_000), path.to_string());
        async move {
            let late = format!("It asked for {path} after a request had failed.");
            expect(SwallowedError, !failed.get(), &late);
            let early = format!("It asked for {path} before the request before it had ended.");
            expect(WrongResult, jobs.running() == 0, &early);
            asked.borrow_mut().push(path.clone());
            job.await;
            fallible(&path, ErrorKind::NotFound).inspect_err(|_| failed.set(true))
        }
    };
    Task::new("visit", visit(pages, get)).expect_ready("every request has had its time")
}

fn every_request_is_made_in_turn_until_one_fails() {
    let pages = any("the pages", [&["/b", "/a", "/a"][..], &[]]);
    let (jobs, asked) = Default::default();
    let result = with_each_failure("visit", || run(pages, &jobs, &asked));
    if result.is_err() {
        return expect_error(SwallowedError, "visit", result, ErrorKind::NotFound);
    }
    jobs.expect_finished();
    let expected = [&["/login"], pages, &["/logout"]].concat();
    expect_eq("the requests", asked.take().join(" "), expected.join(" "));
}

fn demo() {
    let asked = RefCell::default();
    let result = run(&["/a", "/b"], &Jobs::default(), &asked);
    println!(
        "`visit` returned {result:?}, and the server saw {:?}",
        asked.take()
    );
}
