use std::io::{self, ErrorKind};

use probe::Mistake::SwallowedError;
use probe::{Jobs, expect_eq, expect_error, expect_ok, simulate};

use crate::answer::total_size;

probe::exercise! {
    checks: [the_sizes_are_added_up, a_missing_page_is_an_error],
    demo: demo,
}

/// Each page holds its own path.
async fn run(paths: &[&str]) -> io::Result<usize> {
    let get = |path: &str| {
        let (job, path) = (Jobs::default().timed(path, 10), path.to_string());
        async move {
            job.await;
            match path.as_str() {
                "/gone" => Err(ErrorKind::NotFound.into()),
                _ => Ok(path),
            }
        }
    };
    total_size(paths, get).await
}

fn the_sizes_are_added_up() {
    simulate(async {
        let total = expect_ok("total_size", run(&["/a", "/bcd"]).await);
        expect_eq("pages of 2 and 4 bytes", total, 6);
    });
}

fn a_missing_page_is_an_error() {
    simulate(async {
        let result = run(&["/a", "/gone"]).await;
        expect_error(SwallowedError, "total_size", result, ErrorKind::NotFound);
    });
}

fn demo() {
    simulate(async { println!("{:?}", run(&["/a", "/bcd"]).await) });
}
