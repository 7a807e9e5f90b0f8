use std::sync::Arc;

use probe::Mistake::{SequentialAwait, WrongResult};
use probe::{Jobs, any, expect, expect_eq, expect_same, simulate};
use tokio::time::{Duration, sleep};

use crate::answer::{Session, prefetch};

probe::exercise! { checks: [the_tasks_run_by_themselves], demo: demo }

#[derive(Clone, Default)]
struct Slow(Arc<Jobs>);

impl Session for Slow {
    async fn get(&self, path: &str) -> String {
        self.0.timed(path, 100 * path.len() as u64).await;
        format!("the page at {path}")
    }
}

fn the_tasks_run_by_themselves() {
    simulate(async {
        let paths = any("the paths", [&["/long", "/", "/a"][..], &[]]);
        let (session, copies) = (
            Slow::default(),
            Vec::from_iter(paths.iter().map(|path| path.to_string())),
        );
        let (jobs, alive) = (Jobs::clone(&session.0), Arc::downgrade(&session.0));
        let handles = prefetch(&session, &Vec::from_iter(copies.iter().map(String::as_str)));
        drop((session, copies));
        expect_eq("the number of handles", handles.len(), paths.len());
        sleep(Duration::from_millis(1)).await;
        expect_same(
            SequentialAwait,
            "requests under way",
            jobs.running(),
            paths.len(),
        );
        for (handle, path) in handles.into_iter().zip(paths) {
            expect_eq(
                "the page",
                handle.await.ok(),
                Some(format!("the page at {path}")),
            );
        }
        let leak = "Every task has ended, and a clone of the session is still alive.";
        expect(WrongResult, alive.strong_count() == 0, leak);
    });
}

fn demo() {
    simulate(async {
        for handle in prefetch(&Slow::default(), &["/one", "/two"]) {
            println!("{:?}", handle.await);
        }
    });
}
