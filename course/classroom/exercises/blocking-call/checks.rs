use std::io::ErrorKind::NotFound;
use std::net::IpAddr;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use probe::Mistake::{NeverYielded, SwallowedError};
use probe::{expect, expect_eq, expect_error, expect_ok, note, on_sockets};

use crate::answer::resolve;

probe::exercise! {
    checks: [other_tasks_run_meanwhile, a_failed_look_up_is_an_error],
    demo: demo,
}

fn other_tasks_run_meanwhile() {
    on_sockets(async {
        let (address, runtime) = (IpAddr::from([127, 0, 0, 1]), thread::current().id());
        let (turn, other_task_ran) = mpsc::channel();
        let look_up = move || {
            note("the look-up blocks, until another task has had a turn");
            let elsewhere = thread::current().id() != runtime;
            expect(
                NeverYielded,
                elsewhere,
                "The look-up runs on the runtime's only thread.",
            );
            let _ = other_task_ran.recv();
            Ok(address)
        };
        let (result, _) = tokio::join!(resolve(look_up), async { turn.send(()) });
        expect_eq("the address", expect_ok("resolve", result), address);
    });
}

fn a_failed_look_up_is_an_error() {
    on_sockets(async {
        let result = resolve(|| Err(NotFound.into())).await;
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
