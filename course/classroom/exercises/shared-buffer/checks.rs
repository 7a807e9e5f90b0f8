use std::thread;

use probe::Mistake::LostBytes;
use probe::{Text, expect_bytes};

use crate::answer::pair;

probe::exercise! {
    checks: [what_one_thread_feeds_another_takes, bytes_are_taken_once],
    demo: demo,
}

fn what_one_thread_feeds_another_takes() {
    let (feeder, taker) = pair();
    let _ = thread::spawn(move || feeder.feed(b"Hello")).join();
    expect_bytes(LostBytes, "take", Ok(taker.take()), "Hello");
}

fn bytes_are_taken_once() {
    let (feeder, taker) = pair();
    feeder.feed(b"one ");
    feeder.feed(b"two ");
    expect_bytes(LostBytes, "the first take", Ok(taker.take()), "one two ");
    feeder.feed(b"three");
    expect_bytes(LostBytes, "the second take", Ok(taker.take()), "three");
}

fn demo() {
    let (feeder, taker) = pair();
    let _ = thread::spawn(move || feeder.feed(b"Hello, World!")).join();
    println!("the first take: {:?}", Text::of(taker.take()));
    println!("the second take: {:?}", Text::of(taker.take()));
}
