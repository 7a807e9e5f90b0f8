//! Each step beside its twin on asyncio: the same request, the same bytes on stdout, and the same
//! callbacks in the same order.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

use test_server::Server;

/// Every scenario that ends by itself. A twin has no launcher to give up on `linger` or `silent`.
const PATHS: &str = "/ /split /drip /half-line /delay /keep-alive /chunked /binary /bytes/0 \
    /bytes/3000000 /echo /slow-reader /truncated /reset /empty /missing?query=1";

/// The last bytes of `/reset`. Only when they are out may the reset follow.
const BEFORE_RESET: &[u8] = b"Hello";

struct Run {
    stdout: Vec<u8>,
    stderr: String,
    success: bool,
    callbacks: Vec<String>,
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Runs `command`, which writes to `notes`. `callback` says which one a line of them stands for.
fn run(
    command: &mut Command,
    server: &Server,
    notes: &Path,
    callback: fn(&str) -> Option<&str>,
) -> io::Result<Run> {
    fs::write(notes, "")?;
    let command = command.current_dir(root());
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()?;
    let mut pipe = child.stdout.take().expect("stdout is piped");
    let (gate, (done, printed)) = (server.gate(), mpsc::channel());
    thread::spawn(move || {
        let (mut stdout, mut chunk) = (Vec::new(), [0; 8192]);
        while let Ok(count @ 1..) = pipe.read(&mut chunk) {
            stdout.extend_from_slice(&chunk[..count]);
            if stdout.ends_with(BEFORE_RESET) {
                gate.let_one_through();
            }
        }
        done.send(stdout)
    });
    let Ok(stdout) = printed.recv_timeout(Duration::from_secs(120)) else {
        child.kill()?;
        panic!("{command:?} hangs");
    };
    let output = child.wait_with_output()?;

    let notes = fs::read_to_string(notes)?;
    let mut callbacks = Vec::from_iter(notes.lines().filter_map(callback).map(String::from));
    // How the kernel groups the bytes is not up to either program.
    callbacks.dedup_by(|a, b| a == b && a == "data_received");
    Ok(Run {
        stdout,
        stderr: String::from_utf8_lossy(&output.stderr).into(),
        success: output.status.success(),
        callbacks,
    })
}

fn callback_in_trace(line: &str) -> Option<&str> {
    match line.split('\t').nth(2)? {
        "connection_lost" if line.contains("result=Err") => Some("connection_lost with an error"),
        name @ ("connection_made" | "data_received" | "eof_received" | "connection_lost") => {
            Some(name)
        }
        _ => None,
    }
}

fn cargo(verb: &str, step: &str) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args([verb, "--quiet", "--package", step]);
    cargo
}

fn compare(step: &str) -> io::Result<()> {
    assert!(cargo("build", step).current_dir(root()).status()?.success());
    let notes = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{step}.callbacks"));
    for path in PATHS.split_whitespace() {
        let resets = path == "/reset";
        let server = if resets {
            Server::gated()
        } else {
            Server::start()
        }?;
        let url = server.url(path);

        let mut rust = cargo("run", step);
        rust.args(["--", &url]).env("STEP_TRACE_FILE", &notes);
        let rust = run(&mut rust, &server, &notes, callback_in_trace)?;

        // Development mode complains of a socket left open, or an error that nobody looked at.
        let mut twin = Command::new("python3");
        twin.args(["-X", "dev", "course/proofs/tests/twins/observe.py"]);
        twin.arg(format!("{step}/twin.py")).arg(&notes).arg(&url);
        let twin = run(&mut twin, &server, &notes, |line| Some(line))?;

        let case = format!("{step} on {path}\n{}{}", rust.stderr, twin.stderr);
        assert_eq!(twin.success, !resets, "{case}");
        for complaint in ["Traceback", "ResourceWarning", "never retrieved"] {
            assert!(!twin.stderr.contains(complaint), "{case}");
        }
        assert!(rust.stdout == twin.stdout, "stdout differs: {case}");
        assert_eq!(rust.stdout.is_empty(), path == "/empty", "{case}");
        assert_eq!(rust.callbacks, twin.callbacks, "{case}");
        assert_eq!(rust.callbacks.is_empty(), step == "v6-streams", "{case}");
        let requests = Vec::from_iter(server.requests().iter().map(|r| format!("{r:?}")));
        assert_eq!(requests.len(), 2, "{case}");
        assert_eq!(requests[0], requests[1], "{case}");
    }
    Ok(())
}

macro_rules! twins {
    ($($test:ident: $step:literal,)*) => {$(
        #[test]
        #[ignore = "needs Python 3.11 or later as python3"]
        fn $test() -> io::Result<()> {
            compare($step)
        }
    )*};
}

twins! {
    v1_agrees_with_its_twin: "v1-protocol",
    v2_agrees_with_its_twin: "v2-session",
    v3_agrees_with_its_twin: "v3-waiter",
    v4_agrees_with_its_twin: "v4-reader",
    v5_agrees_with_its_twin: "v5-writer",
    v6_agrees_with_its_twin: "v6-streams",
}
