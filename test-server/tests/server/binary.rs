//! The server as a program.

use std::io::{self, BufRead, BufReader};
use std::net::SocketAddr;
use std::process::{Child, Command, Stdio};

use test_server::HELLO;

use crate::{GET, ask_at};

const BINARY: &str = env!("CARGO_BIN_EXE_test-server");

/// The binary, killed on drop.
struct Program(Child, SocketAddr);

impl Program {
    fn start(command: &mut Command) -> io::Result<Self> {
        let mut child = command
            .args(["--port", "0"])
            .stdout(Stdio::piped())
            .spawn()?;
        let mut url = String::new();
        BufReader::new(child.stdout.take().expect("piped")).read_line(&mut url)?;
        let addr = url
            .trim_start_matches("http://")
            .trim_end_matches("/\n")
            .parse();
        Ok(Self(child, addr.map_err(io::Error::other)?))
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn the_binary_prints_its_url_and_refuses_a_taken_port() -> io::Result<()> {
    let first = Program::start(Command::new(BINARY).args(["--bind", "127.0.0.1"]))?;
    assert_eq!(ask_at(first.1, GET)?, HELLO);

    for (port, code) in [(first.1.port().to_string(), 1), ("65536".into(), 2)] {
        let second = Command::new(BINARY).args(["--port", &port]).output()?;
        let said = String::from_utf8_lossy(&second.stderr);
        assert_eq!(
            (second.status.code(), said.lines().count()),
            (Some(code), 1)
        );
        assert!(
            said.contains(if code == 1 { "--port" } else { "65536" }),
            "{said}"
        );
    }
    Ok(())
}

#[test]
#[cfg(target_os = "linux")]
fn out_of_descriptors_the_server_waits_and_recovers() -> io::Result<()> {
    let limited = ["-c", "ulimit -n 20 && exec \"$0\" \"$@\"", BINARY];
    let server = Program::start(Command::new("sh").args(limited))?;
    let hogs: io::Result<Vec<_>> = (0..40).map(|_| crate::connect(server.1)).collect();

    // Spinning would take about 50 ticks of CPU in this time. A busy machine can only lower that.
    std::thread::sleep(std::time::Duration::from_millis(500));
    let stat = std::fs::read_to_string(format!("/proc/{}/stat", server.0.id()))?;
    let ticks: u32 = stat
        .split(' ')
        .skip(13)
        .take(2)
        .map(|n| n.parse::<u32>().unwrap())
        .sum();
    assert!(ticks < 20, "{ticks} ticks");

    drop(hogs?);
    assert_eq!(ask_at(server.1, GET)?, HELLO);
    Ok(())
}
