//! Stable Rust has no `yield`. The closure starts from its top on every call, so whatever must
//! last from one item to the next goes in a variable that it captures.

use std::iter;

fn countdown(mut n: u32) -> impl Iterator<Item = u32> {
    iter::from_fn(move || {
        if n == 0 {
            return None;
        }
        println!("computing {n}");
        let item = n;
        // No code runs "after the yield", so step forward before returning.
        n -= 1;
        Some(item)
    })
}

pub fn main() {
    let numbers = countdown(3);
    println!("nothing has run yet");
    for number in numbers {
        println!("got {number}");
    }
}
