//! reqwest's `send` returns as soon as the head is in. The body is a second await, which can still
//! fail after a 200.

use std::error::Error;

use reqwest::{Client, Response};

#[tokio::main(flavor = "current_thread")]
pub async fn main() -> Result<(), Box<dyn Error>> {
    let server = test_server::Server::start()?;
    let client = Client::builder().no_proxy().build()?;
    for path in ["/", "/missing", "/truncated"] {
        let sent = client.get(server.url(path)).send().await;
        match sent.and_then(Response::error_for_status) {
            Ok(response) => {
                let status = response.status().as_u16();
                match response.text().await {
                    Ok(body) => println!("{path}: {status} {body}"),
                    Err(_) => println!("{path}: {status}, and then the body failed"),
                }
            }
            Err(error) => match error.status() {
                Some(status) => println!("{path}: refused with {}", status.as_u16()),
                None => println!("{path}: the request failed"),
            },
        }
    }
    Ok(())
}
