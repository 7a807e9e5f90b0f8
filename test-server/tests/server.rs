//! The server against clients that are slow, rude or wrong.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use test_server::{Config, HELLO, SCENARIOS, Scenario, Server};

const BINARY: &str = env!("CARGO_BIN_EXE_test-server");
const GET: &str = "GET / HTTP/1.1\r\n\r\n";

fn connect(addr: SocketAddr) -> io::Result<TcpStream> {
    let socket = TcpStream::connect(addr)?;
    socket.set_read_timeout(Some(Duration::from_secs(60)))?;
    socket.set_nodelay(true)?;
    Ok(socket)
}

fn ask_at(addr: SocketAddr, request: &str) -> io::Result<String> {
    let mut socket = connect(addr)?;
    socket.write_all(request.as_bytes())?;
    io::read_to_string(socket)
}

fn ask(request: &str) -> io::Result<String> {
    let server = Server::gated()?;
    server.gate().open();
    ask_at(server.addr(), request)
}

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
fn every_listed_scenario_exists() {
    for (name, _) in SCENARIOS {
        assert!(
            Scenario::find(&format!("/{}", name.replace('N', "1"))).is_some(),
            "{name}"
        );
    }
}

#[test]
fn pauses_change_no_byte() -> io::Result<()> {
    for path in ["/", "/?x=1", "/split", "/drip", "/half-line", "/delay"] {
        assert_eq!(
            ask(&format!("GET {path} HTTP/1.1\r\n\r\n"))?,
            HELLO,
            "{path}"
        );
    }
    Ok(())
}

#[test]
fn a_dribbled_request_is_answered_and_recorded() -> io::Result<()> {
    let server = Server::start()?;
    let mut socket = connect(server.addr())?;
    for byte in "PUT /echo HTTP/1.1\r\ncontent-length: 2\r\n\r\nhi".bytes() {
        socket.write_all(&[byte])?;
    }
    assert!(io::read_to_string(socket)?.ends_with("Content-Length: 2\r\n\r\nhi"));
    let request = &server.requests()[0];
    assert_eq!((&*request.method, &*request.path), ("PUT", "/echo"));
    assert_eq!(request.header("Content-Length"), Some("2"));
    Ok(())
}

#[test]
fn kilobytes_of_headers_and_unread_input_cause_no_reset() -> io::Result<()> {
    let headers = "X-Filler: 0123456789012345678901234567890123456789\r\n".repeat(1000);
    assert_eq!(
        ask(&format!(
            "GET / HTTP/1.1\r\n{headers}\r\n{headers}{headers}"
        ))?,
        HELLO
    );
    Ok(())
}

#[test]
fn a_half_closed_client_is_answered() -> io::Result<()> {
    let server = Server::start()?;
    let mut socket = connect(server.addr())?;
    socket.write_all(GET.as_bytes())?;
    socket.shutdown(Shutdown::Write)?;
    assert_eq!(io::read_to_string(socket)?, HELLO);
    Ok(())
}

#[test]
fn a_silent_client_holds_nobody_up() -> io::Result<()> {
    let server = Server::with(Config {
        idle: Duration::MAX,
        ..Config::default()
    })?;
    let _silent = connect(server.addr())?;
    assert_eq!(ask_at(server.addr(), GET)?, HELLO);
    Ok(())
}

#[test]
fn a_silent_client_is_closed_after_the_idle_time() -> io::Result<()> {
    let server = Server::with(Config {
        idle: Duration::from_millis(10),
        ..Config::default()
    })?;
    assert_eq!(ask_at(server.addr(), "")?, "");
    Ok(())
}

#[test]
fn bad_requests_get_their_status() -> io::Result<()> {
    let post = |header| format!("POST /echo HTTP/1.1\r\n{header}\r\n\r\n");
    for (request, status) in [
        ("\u{16}\u{3}\u{1}".into(), 400),
        ("hello\n".into(), 400),
        (post("Content-Length: many"), 400),
        ("GET /nowhere HTTP/1.1\r\n\r\n".into(), 404),
        ("GET /../Cargo.toml HTTP/1.1\r\n\r\n".into(), 404),
        (post("Transfer-Encoding: chunked"), 411),
        (post("Content-Length: 999999999999"), 413),
        (format!("GET / HTTP/1.1\r\nX: {}", "x".repeat(100_000)), 431),
        (
            format!("GET / HTTP/1.1\r\n{}\r\n", "X: 1\r\n".repeat(2000)),
            431,
        ),
    ] {
        let response = ask(&request)?;
        assert!(
            response.starts_with(&format!("HTTP/1.1 {status} ")),
            "{status}: {response}"
        );
    }
    Ok(())
}

#[test]
fn head_gets_no_body() -> io::Result<()> {
    for path in ["/", "/chunked", "/half-line", "/bytes/100", "/nowhere"] {
        let whole = ask(&format!("GET {path} HTTP/1.1\r\n\r\n"))?;
        let head = whole.split_inclusive("\r\n\r\n").next();
        assert_eq!(Some(&*ask(&format!("HEAD {path} HTTP/1.1\r\n\r\n"))?), head);
    }
    Ok(())
}

#[test]
fn keep_alive_serves_until_asked_to_close() -> io::Result<()> {
    let get = "GET /keep-alive HTTP/1.1\r\n";
    assert_eq!(
        ask(&format!("{get}\r\n{get}Connection: Close\r\n\r\n"))?,
        HELLO.repeat(2)
    );
    Ok(())
}

#[test]
fn slow_reader_counts_the_body() -> io::Result<()> {
    let head = "POST /slow-reader HTTP/1.1\r\nContent-Length: 600000\r\n\r\n";
    assert!(ask(&format!("{head}{}", "x".repeat(600_000)))?.ends_with("\r\n600000 bytes"));
    Ok(())
}

#[test]
fn dropping_the_server_closes_its_connections() -> io::Result<()> {
    let server = Server::start()?;
    let mut socket = connect(server.addr())?;
    socket.write_all(b"GET /linger HTTP/1.1\r\n\r\n")?;
    socket.read_exact(&mut [0; HELLO.len()])?;
    drop(server);
    assert_eq!(socket.read(&mut [0])?, 0);
    Ok(())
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
    let hogs: io::Result<Vec<_>> = (0..40).map(|_| connect(server.1)).collect();

    // Spinning would take about 50 ticks of CPU in this time. A busy machine can only lower that.
    std::thread::sleep(Duration::from_millis(500));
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
