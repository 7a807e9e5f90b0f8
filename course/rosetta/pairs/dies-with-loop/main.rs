//! Dropping a runtime drops each task where it is paused: destructors run, and no other line does.
//! But `spawn_blocking` work cannot be stopped once it has begun, so the drop waits for that.

use std::{error::Error, sync::mpsc, thread};

use tokio::runtime::Builder;
use tokio::time::{Duration, sleep};

struct Job(&'static str);

impl Job {
    async fn fire_after(self, delay: Duration) {
        sleep(delay).await;
        println!("{} fires", self.0);
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        println!("{} is gone", self.0);
    }
}

pub fn main() -> Result<(), Box<dyn Error>> {
    let runtime = Builder::new_current_thread().enable_all().build()?;
    let (report, news) = mpsc::channel();
    runtime.spawn_blocking(move || {
        report.send("has begun")?;
        thread::sleep(Duration::from_millis(100));
        report.send("has finished")
    });
    println!("the blocking job {}", news.recv()?);
    runtime.block_on(async {
        tokio::spawn(Job("the forgotten job").fire_after(Duration::from_secs(3600)));
        let awaited = tokio::spawn(Job("the awaited job").fire_after(Duration::from_millis(10)));
        awaited.await.map(|()| println!("main returns"))
    })?;
    drop(runtime);
    println!(
        "the loop is gone, and the blocking job {}",
        news.try_recv()?
    );
    Ok(())
}
