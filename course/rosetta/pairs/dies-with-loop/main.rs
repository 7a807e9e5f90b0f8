//! A runtime waits for no task. Dropping it drops each one where it is paused: destructors run,
//! and no other line does. Await whatever has to finish.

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

pub fn main() -> std::io::Result<()> {
    let runtime = Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        tokio::spawn(Job("the forgotten job").fire_after(Duration::from_secs(3600)));
        let awaited = tokio::spawn(Job("the awaited job").fire_after(Duration::from_millis(10)));
        awaited.await.map(|()| println!("main returns"))
    })?;
    drop(runtime);
    println!("the loop is gone");
    Ok(())
}
