//! A read guard is still alive when the same task asks to write.

use tokio::sync::RwLock;

#[tokio::main]
async fn main() {
    let task = tokio::spawn(async {
        let names = RwLock::new(vec!["a"]);
        let seen = names.read().await;
        if !seen.contains(&"b") {
            names.write().await.push("b"); // waits: (to write), held by task 1 itself since case.rs:9
        }
    });
    task.await.unwrap(); // waits: another task (task 1)
}
