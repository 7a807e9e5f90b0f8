use std::cell::RefCell;
use std::io::{self, ErrorKind};

use probe::Mistake::SwallowedError;
use probe::{Jobs, expect_eq, expect_error, expect_ok, simulate};

use crate::answer::visit;

probe::exercise! {
    checks: [every_request_is_made_in_order, a_failed_request_is_an_error],
    demo: demo,
}

async fn run(pages: &[&str], jobs: &Jobs, served: &RefCell<Vec<String>>) -> io::Result<()> {
    let get = |path: &str| {
        let (job, path) = (jobs.timed(path, 10), path.to_string());
        async move {
            job.await;
            if path == "/gone" {
                return Err(ErrorKind::NotFound.into());
            }
            served.borrow_mut().push(path);
            Ok(())
        }
    };
    visit(pages, get).await
}

fn every_request_is_made_in_order() {
    simulate(async {
        let (jobs, served) = Default::default();
        expect_ok("visit", run(&["/a", "/b"], &jobs, &served).await);
        jobs.expect_finished();
        expect_eq(
            "the requests",
            served.take().join(" ").as_str(),
            "/login /a /b /logout",
        );
    });
}

fn a_failed_request_is_an_error() {
    simulate(async {
        let result = run(&["/gone"], &Jobs::default(), &RefCell::default()).await;
        expect_error(SwallowedError, "visit", result, ErrorKind::NotFound);
    });
}

fn demo() {
    simulate(async {
        let served = RefCell::default();
        let result = run(&["/a", "/b"], &Jobs::default(), &served).await;
        println!(
            "`visit` returned {result:?}, and the server saw {:?}",
            served.take()
        );
    });
}
