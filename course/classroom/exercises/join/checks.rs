use probe::Mistake::{SequentialAwait, WrongResult};
use probe::{Gate, Jobs, Task, any, expect, expect_eq, expect_same, note, simulate};
use tokio::time::Instant;

use crate::answer::join;

probe::exercise! {
    checks: [both_go_on_in_any_order, either_may_be_ready_at_once],
    demo: demo,
}

/// Each future waits twice.
fn both_go_on_in_any_order() {
    let order = any(
        "the order in which they can go on",
        ["aabb", "bbaa", "abab", "abba", "baab", "baba"],
    );
    let (jobs, gates) = (Jobs::default(), [(); 4].map(|()| Gate::shut()));
    let twice = |name: &'static str, gates: &[Gate]| {
        let steps =
            [1, 2].map(|step| jobs.gated(&format!("{name}, step {step}"), &gates[step - 1]));
        async move {
            for step in steps {
                step.await;
            }
            name
        }
    };
    let mut task = Task::new(
        "join",
        join(twice("a", &gates[..2]), twice("b", &gates[2..])),
    );
    task.expect_pending("neither has finished");
    expect_same(
        SequentialAwait,
        "futures that have started",
        jobs.started(),
        2,
    );

    let (mut of_a, mut of_b) = (gates[..2].iter(), gates[2..].iter());
    for (done, name) in (1..).zip(order.chars()) {
        let event = format!("`{name}` can take a step");
        note(&event);
        if name == 'a' {
            of_a.next()
        } else {
            of_b.next()
        }
        .inspect(|gate| gate.open());
        if done == order.len() {
            return expect_eq("join", task.expect_woken(&event), ("a", "b"));
        }
        task.expect_wake(&event);
        task.expect_pending("one has not finished");
        expect(
            WrongResult,
            jobs.cancelled() == 0,
            "A future was dropped before its end.",
        );
        let stalled = format!("`{name}` could take a step, and was not polled.");
        expect(
            SequentialAwait,
            jobs.started() - jobs.running() == done,
            &stalled,
        );
    }
}

fn either_may_be_ready_at_once() {
    let waits = any("which has to wait", ["neither", "a", "b"]);
    let (gate, jobs) = (Gate::shut(), Jobs::default());
    let wait = async |name| {
        if name == waits {
            jobs.gated(name, &gate).await;
        }
    };
    let a = async {
        wait("a").await;
        1
    };
    let b = async {
        wait("b").await;
        "two"
    };
    let result = Task::new("join", join(a, b)).drive("both can finish", || {
        gate.open();
        jobs.running() > 0
    });
    expect_eq("join", result, (1, "two"));
}

fn demo() {
    simulate(async {
        let (jobs, start) = (Jobs::default(), Instant::now());
        join(jobs.timed("a", 300), jobs.timed("b", 200)).await;
        println!("300 ms and 200 ms of waiting took {:?}", start.elapsed());
    });
}
