//! A healthy server with no clients, whose main has nothing more to do.

use tokio::net::TcpListener;

#[tokio::main]
async fn main() -> std::io::Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    tokio::spawn(async move {
        let _ = listener.accept().await; // waits: a socket
    });
    tokio::spawn(async {
        tokio::signal::ctrl_c().await // may wait
    });
    std::future::pending().await // waits: pending()
}
