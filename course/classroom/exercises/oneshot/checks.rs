use std::thread;
use std::time::Duration;

use probe::Mistake::RegisterRace;
use probe::{Task, expect_eq, expect_same, note, on_sockets};

use crate::answer::channel;

probe::exercise! {
    checks: [
        a_value_wakes_the_receiver,
        a_value_may_be_sent_first,
        a_dropped_sender_wakes_the_receiver,
        a_value_from_another_thread_cannot_slip_through,
    ],
    demo: demo,
}

fn a_value_wakes_the_receiver() {
    let (sender, receiver) = channel();
    let mut task = Task::new("receiver", receiver);
    task.expect_pending("nothing has been sent");
    note("sender.send(42)");
    sender.send(42);
    expect_eq("the receiver", task.expect_woken("42 was sent"), Some(42));
}

fn a_value_may_be_sent_first() {
    let (sender, receiver) = channel();
    sender.send(String::from("early"));
    let value = Task::new("receiver", receiver).expect_ready("a value was sent");
    expect_eq("the receiver", value.as_deref(), Some("early"));
}

fn a_dropped_sender_wakes_the_receiver() {
    let (sender, receiver) = channel::<u32>();
    let mut task = Task::new("receiver", receiver);
    task.expect_pending("the sender is still there");
    note("drop(sender)");
    drop(sender);
    expect_eq(
        "the receiver",
        task.expect_woken("the sender is gone"),
        None,
    );
}

fn a_value_from_another_thread_cannot_slip_through() {
    let (sender, receiver) = channel();
    let value = Task::new("receiver", receiver).race(move || sender.send(42));
    expect_same(RegisterRace, "the receiver", value, Some(42));
}

fn demo() {
    on_sockets(async {
        let (sender, receiver) = channel();
        thread::spawn(move || {
            thread::sleep(Duration::from_millis(200));
            sender.send("Hello from another thread");
        });
        println!("{:?}", receiver.await);
    });
}
