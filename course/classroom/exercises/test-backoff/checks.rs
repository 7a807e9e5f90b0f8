use std::io;

use probe::{Trial, show_trials, test_accepts, test_catches};
use tokio::time::{Duration, Instant, sleep, sleep_until};

use crate::answer::{Attempt, test_retry};

probe::exercise! { checks: [it_passes_on_right_code, it_fails_on_broken_code], demo: demo }

const SECOND: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Right,
    GoesOn,
    OneTooMany,
    FirstError,
    LosesTheSuccess,
    SleepsFirst,
    SleepsLast,
    Linear,
}

async fn retry(way: Way, tries: u32, mut attempt: Attempt) -> io::Result<u32> {
    let (tries, mut kept) = (tries + u32::from(way == Way::OneTooMany), None);
    if way == Way::SleepsFirst {
        sleep(SECOND).await;
    }
    for number in 1.. {
        let result = attempt();
        let is_last = number >= tries || result.is_ok() && way != Way::GoesOn;
        kept = match kept {
            Some(Ok(value)) => Some(Ok(value)),
            Some(first) if way == Way::FirstError && result.is_err() => Some(first),
            Some(error) if way == Way::LosesTheSuccess && result.is_ok() => Some(error),
            _ => Some(result),
        };
        if !is_last || way == Way::SleepsLast && matches!(kept, Some(Err(_))) {
            sleep(
                SECOND
                    * if way == Way::Linear {
                        number
                    } else {
                        2u32.saturating_pow(number - 1)
                    },
            )
            .await;
        }
        if is_last {
            break;
        }
    }
    kept.expect("there was an attempt")
}

async fn retry_by_deadlines(tries: u32, mut attempt: Attempt) -> io::Result<u32> {
    let (start, mut result) = (Instant::now(), attempt());
    for number in 1..tries {
        if result.is_ok() {
            break;
        }
        sleep_until(start + SECOND * (2u32.saturating_pow(number) - 1)).await;
        result = attempt();
    }
    result
}

macro_rules! trial {
    ($way:ident, $what:literal) => {
        Trial::new(
            $what,
            test_retry(|tries, attempt| Box::pin(retry(Way::$way, tries, attempt))),
        )
    };
}

fn right() -> Vec<Trial> {
    let by_deadlines = test_retry(|tries, attempt| Box::pin(retry_by_deadlines(tries, attempt)));
    vec![
        trial!(Right, "sleeps for each pause"),
        Trial::new("works out the time of each attempt", by_deadlines),
    ]
}

fn broken() -> Vec<Trial> {
    vec![
        trial!(GoesOn, "goes on trying after a success"),
        trial!(OneTooMany, "makes one attempt too many"),
        trial!(
            LosesTheSuccess,
            "returns an earlier error, although an attempt has succeeded"
        ),
        trial!(FirstError, "returns the first error"),
        trial!(SleepsFirst, "waits before the first attempt"),
        trial!(SleepsLast, "waits after the last failure"),
        trial!(Linear, "waits 1, 2, 3 and 4 seconds"),
    ]
}

fn it_passes_on_right_code() {
    test_accepts(right());
}

fn it_fails_on_broken_code() {
    test_catches(broken());
}

fn demo() {
    show_trials(right(), broken());
}
