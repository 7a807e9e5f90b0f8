//! Each worker gets a clone of the sender, and the original keeps the channel open.

use tokio::sync::mpsc;

#[tokio::main]
async fn main() {
    let (results, mut inbox) = mpsc::channel(8);
    for number in 1..=3 {
        let results = results.clone();
        tokio::spawn(async move { results.send(number * number).await });
    }
    println!("{}", sum(&mut inbox).await); // waits
}

async fn sum(inbox: &mut mpsc::Receiver<u32>) -> u32 {
    let mut sum = 0;
    loop {
        let next = inbox.recv().await; // waits: a message on a channel
        let Some(square) = next else { return sum };
        sum += square;
    }
}
