//! 10,000 tasks, each of which yields as often as the argument says. That is three events a time.

#[lens::watch]
#[tokio::main(flavor = "current_thread")]
async fn main() {
    let turns: u32 = std::env::args().nth(1).unwrap().parse().unwrap();
    let mut tasks = tokio::task::JoinSet::new();
    for _ in 0..10_000 {
        tasks.spawn(async move {
            for _ in 0..turns {
                tokio::task::yield_now().await;
            }
        });
    }
    tasks.join_all().await;
}
