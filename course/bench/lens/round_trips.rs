//! 50,000 round trips over two channels, under the lens or under console-subscriber.

use tokio::sync::mpsc::channel;

#[cfg_attr(not(feature = "console"), lens::watch)]
#[tokio::main]
async fn main() {
    #[cfg(feature = "console")]
    console_subscriber::ConsoleLayer::builder()
        .server_addr(([127, 0, 0, 1], 0))
        .init();

    let ((ping, mut pings), (pong, mut pongs)) = (channel(1), channel(1));
    let echo = tokio::spawn(async move {
        while let Some(number) = pings.recv().await {
            pong.send(number).await.unwrap();
        }
    });
    for number in 0..50_000 {
        ping.send(number).await.unwrap();
        assert_eq!(pongs.recv().await, Some(number));
    }
    drop(ping);
    echo.await.unwrap();
}
