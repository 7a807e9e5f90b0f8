use std::sync::{Arc, Mutex};

use probe::Mistake::{AbandonedTask, SequentialAwait};
use probe::{Gate, Jobs, Task, any, expect_eq, expect_same, simulate};

use crate::answer::{Disk, archive};

probe::exercise! { checks: [it_ends_when_all_is_saved, it_waits_for_a_slow_disk, pages_are_saved_as_they_come], demo: demo }

#[derive(Clone)]
struct Shelf {
    gate: Option<Gate>,
    saved: Arc<Mutex<Vec<String>>>,
}

impl Shelf {
    /// Without a gate, a page takes 70 ms.
    fn new(gate: Option<Gate>) -> Self {
        Self {
            gate,
            saved: Arc::default(),
        }
    }

    fn saved(&self) -> Vec<String> {
        self.saved.lock().expect("no holder panics").clone()
    }
}

impl Disk for Shelf {
    async fn save(&mut self, page: String) {
        let name = format!("the saving of {page}");
        match &self.gate {
            Some(gate) => Jobs::default().gated(&name, gate).await,
            None => Jobs::default().timed(&name, 70).await,
        }
        self.saved.lock().expect("no holder panics").push(page);
    }
}

fn pages(requests: Vec<impl Future<Output = u64>>) -> Vec<impl Future<Output = String>> {
    Vec::from_iter(
        requests
            .into_iter()
            .map(async |request| format!("page {}", request.await)),
    )
}

fn it_ends_when_all_is_saved() {
    simulate(async {
        let mut times = any(
            "downloads of these ms",
            [
                vec![300, 100, 200],
                vec![105, 104, 103, 102, 101, 100],
                vec![],
            ],
        );
        let (jobs, shelf) = (Jobs::default(), Shelf::new(None));
        let bytes = archive(pages(jobs.requests(&times)), shelf.clone()).await;
        expect_same(
            AbandonedTask,
            "pages saved when it returns",
            shelf.saved().len(),
            times.len(),
        );
        expect_same(
            SequentialAwait,
            "downloads at once",
            jobs.most_at_once(),
            times.len(),
        );
        times.sort();
        expect_eq(
            "the pages",
            shelf.saved(),
            times.iter().map(|time| format!("page {time}")).collect(),
        );
        expect_eq("the total size", bytes, 8 * times.len());
    });
}

fn pages_are_saved_as_they_come() {
    simulate(async {
        let start = tokio::time::Instant::now();
        archive(
            pages(Jobs::default().requests(&[300, 100, 200])),
            Shelf::new(None),
        )
        .await;
        let what =
            "the ms for downloads of 300, 100 and 200, each saved in 70 as soon as it can be";
        expect_eq(what, start.elapsed().as_millis(), 370);
    });
}

fn it_waits_for_a_slow_disk() {
    let (jobs, network, disk) = (Jobs::default(), Gate::shut(), Gate::shut());
    network.open();
    let downloads = pages(jobs.gated_requests(&[network]));
    let mut task = Task::new(
        "archive",
        archive(downloads, Shelf::new(Some(disk.clone()))),
    );
    task.expect_pending_or(AbandonedTask, "a page is still being saved");
    disk.open();
    expect_eq("the total size", task.expect_woken("the page is saved"), 6);
}

fn demo() {
    simulate(async {
        let downloads = pages(Jobs::default().requests(&[300, 100, 200]));
        println!("archiving three pages");
        println!("{} bytes", archive(downloads, Shelf::new(None)).await);
    });
}
