use futures::stream::{self, StreamExt};
use probe::{Gate, Jobs, Task, any, expect_eq, simulate};
use tokio::time::{Duration, sleep};

use crate::answer::collect_until;

probe::exercise! { checks: [it_ends_with_the_stream_or_the_stop, the_stop_wins_a_tie], demo: demo }

fn it_ends_with_the_stream_or_the_stop() {
    let (jobs, gates, stop) = (
        Jobs::default(),
        [(); 3].map(|()| Gate::shut()),
        Gate::shut(),
    );
    let items = stream::iter(jobs.gated_requests(&gates)).then(async |request| request.await);
    let mut task = Task::new(
        "collect_until",
        collect_until(items, async { jobs.gated("stop", &stop).await }),
    );
    for gate in &gates[..2] {
        gate.open();
        task.expect_pending("the stream goes on, and `stop` is not ready");
    }
    let (gate, event, expected) = match any("the end being", ["the stop", "the stream's"]) {
        "the stop" => (&stop, "`stop` is ready", vec![1, 2]),
        _ => (&gates[2], "the stream has ended", vec![1, 2, 3]),
    };
    gate.open();
    expect_eq("the items", task.expect_woken(event), expected);
}

fn the_stop_wins_a_tie() {
    simulate(async {
        // Often enough that a coin cannot be lucky every time.
        for last in (0..4).cycle().take(64) {
            let (jobs, stop) = (Jobs::default(), Gate::shut());
            let items = stream::iter(1..=9).inspect(|&item| {
                if item == last {
                    stop.open()
                }
            });
            if last == 0 {
                stop.open();
            }
            let items = collect_until(items, jobs.gated("stop", &stop)).await;
            let what = format!("the items, if nine are waiting and `stop` is ready after {last}");
            expect_eq(&what, items, (1..=last).collect());
        }
    });
}

fn demo() {
    simulate(async {
        let items =
            stream::iter(Jobs::default().requests(&[100, 200, 300])).then(|request| request);
        println!(
            "{:?}",
            collect_until(items, sleep(Duration::from_millis(450))).await
        );
    });
}
