use std::io::{self, ErrorKind::NotFound};
use std::net::IpAddr;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use probe::Mistake::{NeverYielded, SwallowedError, WrongResult};
use probe::{expect, expect_eq, expect_error, expect_ok, hold_back, if_stuck, note, on_sockets};
use tokio::sync::oneshot;

use crate::answer::resolve;

probe::exercise! {
    checks: [other_tasks_run_meanwhile, a_failed_look_up_is_an_error],
    demo: demo,
}

fn other_tasks_run_meanwhile() {
    on_sockets(async {
        let (address, runtime) = (IpAddr::from([192, 0, 2, 1]), thread::current().id());
        let ((begin, begun), (release, released)) = (oneshot::channel(), mpsc::channel());
        let look_up = move || {
            note("the look-up blocks, until another task has had a turn");
            let elsewhere = thread::current().id() != runtime;
            expect(
                NeverYielded,
                elsewhere,
                "The look-up runs on the runtime's only thread.",
            );
            if_stuck(
                NeverYielded,
                "The look-up runs on another thread, and the runtime's thread is blocked waiting for it.",
            );
            let _ = begin.send(());
            let _ = released.recv();
            Ok(address)
        };
        let other_task = tokio::spawn(async move {
            begun.await.ok()?;
            Some(hold_back("the look-up is at work", move || {
                release.send(()).unwrap_or(())
            }))
        });
        let result = resolve(look_up).await;
        let hold = if other_task.is_finished() {
            other_task.await.ok().flatten()
        } else {
            None
        };
        let waited = hold.is_some_and(|hold| hold.was_waited_for());
        expect(
            WrongResult,
            waited,
            &format!("`resolve` returned {result:?} before the look-up had ended."),
        );
        expect_eq("the address", expect_ok("resolve", result), address);
    });
}

fn a_failed_look_up_is_an_error() {
    on_sockets(async {
        let result = resolve(|| Err(io::Error::from(NotFound))).await;
        expect_error(SwallowedError, "resolve", result, NotFound);
    });
}

fn demo() {
    on_sockets(async {
        tokio::spawn(async {
            loop {
                println!("another task runs");
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
        });
        let look_up = || {
            thread::sleep(Duration::from_millis(350));
            Ok(IpAddr::from([127, 0, 0, 1]))
        };
        println!("{:?}", resolve(look_up).await);
    });
}
