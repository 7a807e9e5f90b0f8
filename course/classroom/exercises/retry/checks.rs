use std::cell::{Cell, RefCell};
use std::io::{self, ErrorKind};
use std::time::Duration;

use probe::Mistake::{NeverAwaited, WrongResult};
use probe::{any, expect, expect_eq, note, simulate};
use tokio::time::{Instant, sleep};

use crate::answer::retry;

probe::exercise! {
    checks: [the_pauses_double_until_a_success_or_the_last_try],
    demo: demo,
}

const KINDS: [ErrorKind; 3] = [
    ErrorKind::ConnectionRefused,
    ErrorKind::TimedOut,
    ErrorKind::Other,
];
const A_TRY: Duration = Duration::from_millis(1300);

fn failure(number: usize) -> io::Error {
    io::Error::new(KINDS[number % KINDS.len()], format!("failure {number}"))
}

/// The result, and the pause before each try and before the return.
async fn run(tries: u32, failures: usize) -> (io::Result<usize>, Vec<Duration>) {
    let (made, pauses, since) = (
        Cell::new(0),
        RefCell::new(Vec::new()),
        Cell::new(Instant::now()),
    );
    let attempt = || {
        made.set(made.get() + 1);
        expect(WrongResult, made.get() < 100, "It has made 100 tries.");
        async {
            let pause = since.replace(Instant::now()).elapsed();
            pauses.borrow_mut().push(pause);
            let number = pauses.borrow().len();
            note(&format!("try {number} begins after a pause of {pause:?}"));
            expect(
                WrongResult,
                number <= tries as usize,
                &format!("It makes try {number} of {tries}."),
            );
            sleep(A_TRY).await;
            since.set(Instant::now());
            if number > failures {
                Ok(number)
            } else {
                Err(failure(number))
            }
        }
    };
    let result = retry(tries, attempt).await;
    let unused = "It called `attempt`, and never awaited what that gave.";
    expect(NeverAwaited, made.get() == pauses.borrow().len(), unused);
    pauses.borrow_mut().push(since.get().elapsed());
    (result, pauses.take())
}

fn the_pauses_double_until_a_success_or_the_last_try() {
    let cases = [
        (3, 0),
        (5, 3),
        (3, 2),
        (3, 9),
        (1, 9),
        (1, 0),
        (14, 12),
        (u32::MAX, 1),
    ];
    let (tries, failures) = any("tries, and failures before a success", cases);
    simulate(async {
        let (result, mut pauses) = run(tries, failures).await;
        let last = (failures + 1).min(tries as usize);
        let at_the_end = pauses.pop().unwrap_or_default();
        expect_eq("the number of tries", pauses.len(), last);
        let doubling = (0..last).map(|index| Duration::from_secs((1 << index) / 2));
        expect_eq("the pause before each try", pauses, doubling.collect());
        let expected = if last > failures {
            Ok(last)
        } else {
            Err(failure(last))
        };
        let shown = |error: io::Error| (error.kind(), error.to_string());
        expect_eq("the result", result.map_err(shown), expected.map_err(shown));
        expect_eq("the pause after the last try", at_the_end, Duration::ZERO);
    });
}

fn demo() {
    simulate(async {
        let (result, pauses) = run(5, 3).await;
        println!(
            "{result:?}, after pauses of {:?}",
            &pauses[1..pauses.len() - 1]
        );
    });
}
