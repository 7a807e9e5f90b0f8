pub async fn proxy(
    listener: tokio::net::TcpListener,
    upstream: std::net::SocketAddr,
    limit: usize,
    shutdown: tokio_util::sync::CancellationToken,
) -> std::io::Result<()> {
    todo!()
}
