use probe::{Task, any, expect_eq, note, simulate};
use tokio::sync::mpsc;
use tokio::time::{Duration, Instant, sleep_until};

use crate::answer::next_batch;

probe::exercise! {
    checks: [
        a_full_batch_leaves_at_once,
        patience_counts_from_the_first_message,
        the_end_of_the_channel_ends_the_wait,
        the_first_message_may_take_any_time,
    ],
    demo: demo,
}

const PATIENCE: Duration = Duration::from_millis(1000);

/// Each message is the millisecond at which it is sent. Gives each batch, and when it came.
async fn batches(
    size: usize,
    times: &'static [u64],
    end: u64,
    count: usize,
) -> Vec<(Vec<u64>, u128)> {
    let ((sender, mut messages), start) = (mpsc::channel(64), Instant::now());
    tokio::spawn(async move {
        for &time in times {
            sleep_until(start + Duration::from_millis(time)).await;
            note(&format!("a message is sent at {time} ms"));
            let _ = sender.send(time).await;
        }
        sleep_until(start + Duration::from_millis(end)).await;
        note(&format!("the channel ends at {end} ms"));
    });
    let mut batches = Vec::new();
    for _ in 0..count {
        let batch = next_batch(&mut messages, size, PATIENCE).await;
        batches.push((batch, start.elapsed().as_millis()));
    }
    batches
}

fn expect_batches(size: usize, times: &'static [u64], end: u64, expected: &[(&[u64], u128)]) {
    simulate(async {
        let what = format!(
            "the batches of {size} and their times in ms, with a patience of 1000 and messages at {times:?}"
        );
        let expected = Vec::from_iter(expected.iter().map(|(batch, time)| (batch.to_vec(), *time)));
        expect_eq(
            &what,
            batches(size, times, end, expected.len()).await,
            expected,
        );
    });
}

fn a_full_batch_leaves_at_once() {
    expect_batches(
        2,
        &[10, 20, 30, 40],
        9000,
        &[(&[10, 20], 20), (&[30, 40], 40)],
    );
    expect_batches(
        1,
        &[10, 10, 30],
        9000,
        &[(&[10], 10), (&[10], 10), (&[30], 30)],
    );
    expect_batches(
        3,
        &[5, 7, 7, 7, 7, 7],
        9000,
        &[(&[5, 7, 7], 7), (&[7, 7, 7], 7)],
    );
}

fn patience_counts_from_the_first_message() {
    expect_batches(
        9,
        &[0, 601, 1203],
        9000,
        &[(&[0, 601], 1000), (&[1203], 2203)],
    );
    expect_batches(9, &[5003, 5999], 9000, &[(&[5003, 5999], 6003)]);
}

fn the_end_of_the_channel_ends_the_wait() {
    expect_batches(9, &[10, 20], 307, &[(&[10, 20], 307), (&[], 307)]);
    expect_batches(9, &[], 5003, &[(&[], 5003)]);
}

fn the_first_message_may_take_any_time() {
    let (sender, mut messages) = mpsc::channel(8);
    let size = any("the size", [1, 2]);
    let mut task = Task::new("next_batch", next_batch(&mut messages, size, PATIENCE));
    task.expect_pending("no message has come");
    for message in 0..size {
        let _ = sender.try_send(message);
    }
    expect_eq(
        "the batch",
        task.expect_woken("a whole batch has come"),
        (0..size).collect(),
    );
}

fn demo() {
    simulate(async {
        for (batch, time) in batches(3, &[10, 20, 30, 40, 700, 1500], 1600, 3).await {
            println!("at {time} ms: {batch:?}");
        }
    });
}
