use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use probe::Mistake::{OverLimit, SequentialAwait, StalledFuture, WrongResult};
use probe::{Jobs, any, expect, expect_eq, expect_same, simulate};
use tokio::time::{Duration, Instant, sleep};

use crate::answer::mirror;

probe::exercise! { checks: [a_quick_disk_gets_every_page, a_slow_disk_stalls_no_download], demo: demo }

/// Each download waits twice, for half of its milliseconds, and must be polled in between.
async fn run(times: &[u64], disk: u64) -> Vec<String> {
    let (jobs, in_memory) = (Jobs::default(), Arc::new(AtomicUsize::new(0)));
    let download = |(&time, number): (&u64, u32)| {
        let halves = ["head", "body"]
            .map(|half| jobs.timed(&format!("the {half} of page {number}"), time / 2));
        let in_memory = in_memory.clone();
        async move {
            let (start, pages) = (Instant::now(), in_memory.fetch_add(1, SeqCst) + 1);
            expect(
                OverLimit,
                pages <= 3,
                &format!("With page {number}, {pages} are begun and not yet saved."),
            );
            for half in halves {
                half.await;
            }
            let what = format!("the ms that page {number} takes to download");
            expect_same(
                StalledFuture,
                &what,
                start.elapsed().as_millis(),
                time.into(),
            );
            format!("page {number}")
        }
    };
    let (saved, is_saving) = (RefCell::new(Vec::new()), Cell::new(false));
    let save = async |page: String| {
        expect(
            WrongResult,
            !is_saving.replace(true),
            "Two pages are being saved at once.",
        );
        if disk > 0 {
            Jobs::default()
                .timed(&format!("the saving of {page}"), disk)
                .await;
        }
        in_memory.fetch_sub(1, SeqCst);
        is_saving.set(false);
        saved.borrow_mut().push(page);
    };
    let look = async {
        sleep(Duration::from_millis(1)).await;
        expect_same(
            SequentialAwait,
            "downloads at the start",
            jobs.running(),
            times.len().min(3),
        );
    };
    tokio::join!(biased; mirror(times.iter().zip(1..).map(download).collect(), save), look);
    saved.into_inner()
}

fn expect_all_saved(times: &[u64], disk: u64) {
    simulate(async {
        let pages = Vec::from_iter((1..=times.len()).map(|number| format!("page {number}")));
        expect_eq(
            "what is saved when `mirror` returns",
            run(times, disk).await,
            pages,
        );
    });
}

fn a_quick_disk_gets_every_page() {
    expect_all_saved(
        any(
            "downloads of these ms",
            [&[300, 100, 200, 100, 100][..], &[100], &[]],
        ),
        0,
    );
}

fn a_slow_disk_stalls_no_download() {
    let times = any(
        "downloads of these ms",
        [
            [100, 400, 600, 200, 800, 300, 100],
            [100, 120, 5000, 140, 160, 3000, 100],
        ],
    );
    expect_all_saved(&times, 1009);
}

fn demo() {
    simulate(async { println!("saved: {:?}", run(&[100, 400, 600, 200], 1009).await) });
}
