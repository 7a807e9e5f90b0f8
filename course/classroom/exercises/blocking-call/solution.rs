use std::io;
use std::net::IpAddr;

pub async fn resolve<F>(look_up: F) -> io::Result<IpAddr>
where
    F: FnOnce() -> io::Result<IpAddr> + Send + 'static,
{
    // This is what `TcpStream::connect` does with a host's name.
    tokio::task::spawn_blocking(look_up).await?
}
