use std::io;
use std::sync::{Arc, Mutex};

use futures::future::BoxFuture;
use tokio::time::Instant;

/// One try, which takes no time. Make one with `Box::new(move || ...)`.
pub type Attempt = Box<dyn FnMut() -> io::Result<u32> + Send>;

/// Call it like an `async fn`: `retry(tries, attempt).await`.
pub type Retry = fn(u32, Attempt) -> BoxFuture<'static, io::Result<u32>>;

pub async fn test_retry(retry: Retry) {
    let (result, seconds) = run(retry, 3).await;
    assert_eq!(result.expect("a success"), 3);
    assert_eq!(seconds, [0.0, 1.0, 3.0, 3.0]);

    let (result, seconds) = run(retry, u32::MAX).await;
    assert_eq!(result.expect_err("a failure").to_string(), "attempt 5");
    assert_eq!(seconds, [0.0, 1.0, 3.0, 7.0, 15.0, 15.0]);
}

/// Allows five tries. Gives the result, and the time of each attempt and then of the return.
async fn run(retry: Retry, first_success: u32) -> (io::Result<u32>, Vec<f64>) {
    let (start, times, mut number) = (Instant::now(), Arc::new(Mutex::new(Vec::new())), 0);
    let log = times.clone();
    let attempt = move || {
        number += 1;
        log.lock()
            .expect("no panic")
            .push(start.elapsed().as_secs_f64());
        match number < first_success {
            true => Err(io::Error::other(format!("attempt {number}"))),
            false => Ok(number),
        }
    };
    let result = retry(5, Box::new(attempt)).await;
    let mut times = times.lock().expect("no panic").clone();
    times.push(start.elapsed().as_secs_f64());
    (result, times)
}
