use std::thread;

use probe::Mistake::{LostBytes, WrongResult};
use probe::{Text, expect, expect_bytes, pattern, race};

use crate::answer::pair;

probe::exercise! {
    checks: [
        what_one_thread_feeds_another_takes,
        bytes_are_taken_once,
        each_pair_has_a_buffer_of_its_own,
        a_feed_may_come_in_the_middle_of_a_take,
    ],
    demo: demo,
}

fn what_one_thread_feeds_another_takes() {
    let (feeder, taker) = pair();
    expect_bytes(WrongResult, "a take before any feed", Ok(taker.take()), "");
    let _ = thread::spawn(move || feeder.feed(b"Hello")).join();
    let taken = taker.take();
    expect(
        WrongResult,
        !taken.is_empty(),
        "\"Hello\" was fed, and `take` gave nothing.",
    );
    expect_bytes(WrongResult, "take", Ok(taken), "Hello");
}

fn bytes_are_taken_once() {
    let (feeder, taker) = pair();
    feeder.feed(b"one ");
    feeder.feed(b"two ");
    expect_bytes(WrongResult, "the first take", Ok(taker.take()), "one two ");
    expect_bytes(
        WrongResult,
        "a take with no feed since",
        Ok(taker.take()),
        "",
    );
    feeder.feed(b"three");
    expect_bytes(WrongResult, "the next take", Ok(taker.take()), "three");
    feeder.feed(&pattern(100_000));
    expect_bytes(
        WrongResult,
        "a large take",
        Ok(taker.take()),
        pattern(100_000),
    );
}

fn each_pair_has_a_buffer_of_its_own() {
    let ((feeder, taker), (_other_feeder, other_taker)) = (pair(), pair());
    feeder.feed(b"mine");
    expect_bytes(
        WrongResult,
        "a take from another pair",
        Ok(other_taker.take()),
        "",
    );
    expect_bytes(
        WrongResult,
        "a take from this pair",
        Ok(taker.take()),
        "mine",
    );
}

fn a_feed_may_come_in_the_middle_of_a_take() {
    let (feeder, taker) = pair();
    feeder.feed(b"one ");
    let mut taken = race(
        ["`take`", "`feed`"],
        || taker.take(),
        move || feeder.feed(b"two"),
    );
    let missed = "\"one \" had been fed before `take` began, and it was not taken.";
    expect(WrongResult, taken.starts_with(b"one "), missed);
    taken.extend(taker.take());
    expect_bytes(LostBytes, "this take and the next", Ok(taken), "one two");
}

fn demo() {
    let (feeder, taker) = pair();
    let _ = thread::spawn(move || feeder.feed(b"Hello, World!")).join();
    println!("the first take: {:?}", Text::of(taker.take()));
    println!("the second take: {:?}", Text::of(taker.take()));
}
