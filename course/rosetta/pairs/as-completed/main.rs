//! `FuturesUnordered` makes no tasks: its futures move only while you await `next`, and stand
//! still while you handle a result. `JoinSet::join_next` is the one that behaves like Python.

use futures::stream::{FuturesUnordered, StreamExt};
use tokio::sync::Notify;
use tokio::time::{Duration, sleep};

async fn job(name: &'static str, gate: Option<&Notify>) -> &'static str {
    if let Some(gate) = gate {
        gate.notified().await;
    }
    println!("{name} works");
    name
}

#[tokio::main(flavor = "current_thread")]
pub async fn main() {
    let gate = Notify::new();
    let mut jobs = FuturesUnordered::from_iter([job("slow", Some(&gate)), job("quick", None)]);
    while let Some(name) = jobs.next().await {
        gate.notify_one();
        sleep(Duration::from_millis(10)).await;
        println!("handled {name}");
    }
}
