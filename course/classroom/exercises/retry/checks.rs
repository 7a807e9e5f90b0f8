use std::cell::RefCell;
use std::io;

use probe::{expect_eq, note, simulate};
use tokio::time::Instant;

use crate::answer::retry;

probe::exercise! {
    checks: [a_success_is_returned_at_once, the_pauses_double, the_last_error_is_returned_at_once],
    demo: demo,
}

/// The result, the second at which each try began, and the second at which `retry` returned.
async fn run(tries: u32, failures: usize) -> (Result<usize, String>, Vec<u64>, u64) {
    let (start, began) = (Instant::now(), RefCell::new(Vec::new()));
    let attempt = || async {
        began.borrow_mut().push(start.elapsed().as_secs());
        let number = began.borrow().len();
        note(&format!("try {number} begins after {:?}", start.elapsed()));
        match number > failures {
            true => Ok(number),
            false => Err(io::Error::other(format!("failure {number}"))),
        }
    };
    let result = retry(tries, attempt)
        .await
        .map_err(|error| error.to_string());
    (result, began.take(), start.elapsed().as_secs())
}

fn expect_run(tries: u32, failures: usize, result: Result<usize, &str>, seconds: &[u64]) {
    simulate(async {
        let (actual, began, ended) = run(tries, failures).await;
        expect_eq("the seconds at which the tries began", &began[..], seconds);
        expect_eq("the result", actual, result.map_err(String::from));
        expect_eq(
            "the second at which it returned",
            Some(&ended),
            seconds.last(),
        );
    });
}

fn a_success_is_returned_at_once() {
    expect_run(3, 0, Ok(1), &[0]);
}

fn the_pauses_double() {
    expect_run(5, 3, Ok(4), &[0, 1, 3, 7]);
}

fn the_last_error_is_returned_at_once() {
    expect_run(3, 9, Err("failure 3"), &[0, 1, 3]);
    expect_run(1, 9, Err("failure 1"), &[0]);
}

fn demo() {
    simulate(async {
        let (result, began, _) = run(5, 3).await;
        println!("{result:?}, from tries at {began:?} seconds");
    });
}
