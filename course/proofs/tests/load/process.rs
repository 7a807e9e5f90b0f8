//! Gives a test's client a process of its own, so that what it holds can be counted apart from the
//! server and from other tests.

use std::process::{self, Command};
use std::time::{Duration, Instant};
use std::{env, fs, io, thread};

use test_server::Server;
use tokio::runtime::{Builder, Handle};

/// Set only in the client's process.
const PORT_VARIABLE: &str = "PROOFS_SERVER_PORT";

/// Starts `server` here, and runs this test again in a new process, where it runs `client` on a
/// multi-thread runtime instead. The client must leave no descriptor and no task behind.
pub fn apart(
    server: impl FnOnce() -> io::Result<Server>,
    client: impl AsyncFnOnce(u16) -> io::Result<()>,
) -> io::Result<()> {
    if let Ok(port) = env::var(PORT_VARIABLE) {
        return run_client(port.parse().map_err(io::Error::other)?, client);
    }
    let server = server()?;
    let test = thread::current().name().unwrap_or_default().to_string();
    let output = Command::new(env::current_exe()?)
        .args(["--exact", &test, "--ignored", "--nocapture"])
        .env(PORT_VARIABLE, server.port().to_string())
        .output()?;
    let report = String::from_utf8_lossy(&output.stderr);
    // A name that matched no test would succeed too, but without a report.
    assert!(
        output.status.success() && report.contains("resident"),
        "{report}"
    );
    print!("{test}: {report}");
    Ok(())
}

fn run_client(port: u16, client: impl AsyncFnOnce(u16) -> io::Result<()>) -> io::Result<()> {
    thread::spawn(|| {
        thread::sleep(Duration::from_secs(300));
        eprintln!("the client hangs");
        process::exit(1);
    });
    let runtime = Builder::new_multi_thread()
        .worker_threads(4)
        .enable_all()
        .build()?;
    let (before, start) = (descriptors()?, Instant::now());
    runtime.block_on(async {
        client(port).await?;
        let seconds = start.elapsed().as_secs_f64();

        // A connection task ends on another thread, a moment after its reader has gone.
        let metrics = Handle::current().metrics();
        let deadline = Instant::now() + Duration::from_secs(20);
        while metrics.num_alive_tasks() > 0 && Instant::now() < deadline {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        assert_eq!(metrics.num_alive_tasks(), 0, "tasks are left over");
        assert_eq!(descriptors()?, before, "descriptors are left over");
        let mib = peak_resident()? as f64 / f64::from(1 << 20);
        eprintln!("{seconds:.1} s, at most {mib:.1} MiB resident");
        Ok(())
    })
}

pub fn descriptors() -> io::Result<usize> {
    Ok(fs::read_dir("/proc/self/fd")?.count())
}

/// The most memory that this process has had resident, in bytes.
pub fn peak_resident() -> io::Result<usize> {
    let status = fs::read_to_string("/proc/self/status")?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    let kib = line.unwrap_or_default().trim_end_matches("kB").trim();
    Ok(kib.parse::<usize>().map_err(io::Error::other)? * 1024)
}
