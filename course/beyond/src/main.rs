//! Says hello until Ctrl-C, and then finishes with its clients. A second Ctrl-C does not wait.

use std::io;
use std::process::ExitCode;
use std::time::Duration;

use beyond::{Limits, listen, serve};
use tokio::signal::ctrl_c;
use tokio_util::sync::CancellationToken;

const USAGE: &str = "Usage: hello-server [ADDRESS]    such as 127.0.0.1:8000, the default";

/// Each client takes a file descriptor, and macOS gives a process 256 unless it is asked for more.
const LIMITS: Limits = Limits {
    clients: 200,
    deadline: Duration::from_secs(5),
};

#[tokio::main]
async fn main() -> ExitCode {
    let address = std::env::args().nth(1);
    let Ok(address) = address.as_deref().unwrap_or("127.0.0.1:8000").parse() else {
        eprintln!("{USAGE}");
        return ExitCode::from(2);
    };
    let log = tracing_subscriber::fmt().with_writer(io::stderr);
    log.with_ansi(false).init();
    if let Err(error) = run(address).await {
        eprintln!("hello-server: {address}: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

async fn run(address: std::net::SocketAddr) -> io::Result<()> {
    let shutdown = CancellationToken::new();
    let keyboard = async {
        ctrl_c().await?;
        shutdown.cancel();
        eprintln!("Finishing. Ctrl-C again to stop at once.");
        ctrl_c().await?;
        Err(io::Error::other("stopped before every client was served"))
    };
    let server = async {
        let listener = listen(address)?;
        println!("http://{}/", listener.local_addr()?);
        serve(listener, LIMITS, shutdown.clone()).await
    };
    tokio::select! {
        // `ctrl_c` catches the signal only from its first poll, so it goes before the first client.
        biased;
        result = keyboard => result,
        result = server => result,
    }
}
