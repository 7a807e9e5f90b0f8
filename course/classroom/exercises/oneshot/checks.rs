use std::thread;
use std::time::Duration;

use probe::{Task, any, expect_eq, note, on_sockets};

use crate::answer::{Sender, channel};

probe::exercise! {
    checks: [
        the_sender_wakes_the_receiver,
        the_sender_may_be_first,
        the_receiver_may_be_gone,
        the_sender_may_be_on_another_thread,
    ],
    demo: demo,
}

fn any_value() -> Option<u32> {
    any("what should be received", [Some(42), None])
}

fn finish(sender: Sender<u32>, value: Option<u32>) {
    match value {
        Some(value) => {
            note(&format!("sender.send({value})"));
            sender.send(value);
        }
        None => {
            note("drop(sender)");
            drop(sender);
        }
    }
}

fn the_sender_wakes_the_receiver() {
    let (value, (sender, receiver)) = (any_value(), channel());
    let mut task = Task::new("receiver", receiver);
    task.expect_pending("the sender has done nothing");
    finish(sender, value);
    expect_eq(
        "the receiver",
        task.expect_woken("the sender is done"),
        value,
    );
}

fn the_sender_may_be_first() {
    let (value, (sender, receiver)) = (any_value(), channel());
    finish(sender, value);
    expect_eq(
        "the receiver",
        Task::new("receiver", receiver).expect_ready("the sender is done"),
        value,
    );
}

fn the_receiver_may_be_gone() {
    let (sender, receiver) = channel();
    note("drop(receiver)");
    drop(receiver);
    finish(sender, any_value());
}

fn the_sender_may_be_on_another_thread() {
    let (value, (sender, receiver)) = (any_value(), channel());
    let mut task = Task::new("receiver", receiver);
    if any("an earlier poll", [false, true]) {
        task.poll();
    }
    expect_eq(
        "the receiver",
        task.race(move || finish(sender, value)),
        value,
    );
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
