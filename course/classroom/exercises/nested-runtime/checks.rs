use std::io::{self, ErrorKind};

use probe::Mistake::{NeverYielded, SwallowedError};
use probe::{Jobs, Task, any, expect_eq, expect_error, fallible, if_stuck, with_each_failure};

use crate::answer::total_size;

probe::exercise! {
    checks: [the_sizes_are_added_up_unless_a_page_fails],
    demo: demo,
}

/// Each page holds its own path.
fn run(paths: &[&str], jobs: &Jobs) -> io::Result<usize> {
    let get = |path: &str| {
        let (job, path) = (jobs.timed(path, 600_000), path.to_string());
        async move {
            job.await;
            fallible(&path, ErrorKind::NotFound)?;
            Ok(path)
        }
    };
    if_stuck(
        NeverYielded,
        "`total_size` blocks its thread, which the page needs in order to arrive.",
    );
    Task::new("total_size", total_size(paths, get)).expect_ready("every page has had its time")
}

fn the_sizes_are_added_up_unless_a_page_fails() {
    let (paths, jobs) = (
        any("the pages", [&["/a", "/grüße\n", "/a"][..], &[]]),
        Jobs::default(),
    );
    match with_each_failure("total_size", || run(paths, &jobs)) {
        Ok(total) => {
            jobs.expect_finished();
            expect_eq("their size in bytes", total, paths.concat().len());
            expect_eq("the number of requests", jobs.started(), paths.len());
        }
        failure => expect_error(SwallowedError, "total_size", failure, ErrorKind::NotFound),
    }
}

fn demo() {
    println!("{:?}", run(&["/a", "/bcd"], &Jobs::default()));
}
