//! Dropping a `JoinHandle` detaches the task, which runs on. It may outlive its spawner or change
//! threads, so it must own what it uses: that is `Send + 'static`.

use tokio::{sync::mpsc, task::JoinError};

async fn cook(dish: String, hatch: mpsc::Sender<String>) {
    println!("cooking {dish}, though nobody awaits the cook");
    let _ = hatch.send(dish).await; // Fails only if the server has gone.
}

async fn serve(mut hatch: mpsc::Receiver<String>) {
    if let Some(dish) = hatch.recv().await {
        println!("serving {dish}");
    }
}

#[tokio::main(flavor = "current_thread")]
pub async fn main() -> Result<(), JoinError> {
    let (kitchen_side, dining_side) = mpsc::channel(1);
    tokio::spawn(cook("soup".to_owned(), kitchen_side));
    let server = tokio::spawn(serve(dining_side));
    println!("awaiting only the server");
    server.await
}
