use std::io;
use std::time::Duration;

/// Real code also caps the pause, and adds chance to it, or all clients come back together.
pub async fn retry<T, F>(tries: u32, mut attempt: impl FnMut() -> F) -> io::Result<T>
where
    F: Future<Output = io::Result<T>>,
{
    let mut pause = Duration::from_secs(1);
    for _ in 1..tries {
        if let Ok(value) = attempt().await {
            return Ok(value);
        }
        tokio::time::sleep(pause).await;
        pause *= 2;
    }
    attempt().await
}
