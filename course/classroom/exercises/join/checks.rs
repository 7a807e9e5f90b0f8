use probe::Mistake::SequentialAwait;
use probe::{Gate, Jobs, Task, expect_eq, expect_same, simulate};
use tokio::time::Instant;

use crate::answer::join;

probe::exercise! {
    checks: [the_first_may_finish_first, the_second_may_finish_first, the_results_keep_their_places],
    demo: demo,
}

fn finish_in_order(first: usize, second: usize) {
    let (jobs, gates) = (Jobs::default(), [Gate::shut(), Gate::shut()]);
    let both = join(jobs.gated("a", &gates[0]), jobs.gated("b", &gates[1]));
    let mut task = Task::new("join", both);
    task.expect_pending("neither has finished");
    expect_same(
        SequentialAwait,
        "futures that have started",
        jobs.started(),
        2,
    );
    gates[first].open();
    task.expect_pending("only one has finished");
    gates[second].open();
    task.expect_woken("both can finish");
    jobs.expect_finished();
}

fn the_first_may_finish_first() {
    finish_in_order(0, 1);
}

fn the_second_may_finish_first() {
    finish_in_order(1, 0);
}

fn the_results_keep_their_places() {
    let both = Task::new("join", join(async { 1 }, async { "two" }));
    expect_eq("join", both.expect_ready("neither has to wait"), (1, "two"));
}

fn demo() {
    simulate(async {
        let (jobs, start) = (Jobs::default(), Instant::now());
        join(jobs.timed("a", 300), jobs.timed("b", 200)).await;
        println!("300 ms and 200 ms of waiting took {:?}", start.elapsed());
    });
}
