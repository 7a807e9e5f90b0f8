//! hyper knows nothing of v5. If its client works over our reader and writer, they keep the
//! contract of tokio's `AsyncRead` and `AsyncWrite`.

use std::error::Error;
use std::time::Duration;

use bytes::Bytes;
use http_body_util::{BodyExt, Full};
use hyper::client::conn::http1;
use hyper::{Request, StatusCode};
use hyper_util::rt::TokioIo;
use test_server::Server;
use tokio::time::timeout;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Makes the requests over one connection, and returns the bodies of the responses.
async fn exchange(requests: &[(&str, &str, Bytes)]) -> Result<Vec<Bytes>> {
    let server = Server::start()?;
    let talk = async {
        let (reader, writer) = v5_writer::open_connection(&server.host(), server.port()).await?;
        let stream = TokioIo::new(tokio::io::join(reader, writer));
        let (mut sender, connection) = http1::handshake(stream).await?;
        let connection = tokio::spawn(connection);

        let mut bodies = Vec::new();
        for (method, path, body) in requests {
            let request = Request::builder().method(*method).uri(*path);
            let request = request.header("Host", server.addr().to_string());
            let request = request.body(Full::new(body.clone()))?;
            sender.ready().await?;
            let response = sender.send_request(request).await?;
            assert_eq!(response.status(), StatusCode::OK);
            bodies.push(response.collect().await?.to_bytes());
        }
        drop(sender);
        connection.await??;
        Ok(bodies)
    };
    timeout(Duration::from_secs(20), talk).await?
}

#[tokio::test]
async fn hyper_completes_gets_on_one_connection() -> Result<()> {
    let get = |path| ("GET", path, Bytes::new());
    let bodies = exchange(&[get("/keep-alive"), get("/chunked")]).await?;
    assert_eq!(bodies, ["Hello, World!"; 2]);
    Ok(())
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn hyper_completes_a_post_of_32_mib() -> Result<()> {
    let round = Vec::from_iter(test_server::pattern().take(251));
    let body = Bytes::from(round.repeat((32 << 20) / round.len() + 1));
    let bodies = exchange(&[("POST", "/echo", body.clone())]).await?;
    assert!(bodies == [body], "the echo differs from what was sent");
    Ok(())
}
