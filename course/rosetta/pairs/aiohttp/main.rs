//! An async reqwest `Client` has no timeout until you set one, on the client or on the request.
//! Without it, the second request here would wait forever.

use std::{error::Error, time::Duration};

use reqwest::Client;

#[tokio::main(flavor = "current_thread")]
pub async fn main() -> Result<(), Box<dyn Error>> {
    let server = test_server::Server::start()?;
    // Unlike aiohttp, reqwest obeys HTTP_PROXY, and no proxy can reach our loopback server.
    let client = Client::builder().no_proxy().build()?;

    let response = client.get(server.url("/")).send().await?;
    println!("{} {}", response.status().as_u16(), response.text().await?);

    let request = client.get(server.url("/silent"));
    match request.timeout(Duration::from_millis(100)).send().await {
        Err(error) if error.is_timeout() => println!("the silent server timed out"),
        other => println!("the silent server answered {}", other?.status()),
    }
    Ok(())
}
