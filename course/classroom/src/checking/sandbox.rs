//! Keeps students' code away from the instructor's files, environment, network and memory.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, bail};

/// All of the system that rustc and the linker need. Not all of /usr: people keep work in /usr/src.
const SYSTEM: [&str; 9] = [
    "/usr/bin",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/bin",
    "/lib",
    "/lib64",
    "/etc/alternatives",
    "/etc/ld.so.cache",
];

/// What a sandboxed program sees besides the system's libraries and programs.
pub struct View<'a> {
    pub readable: &'a [&'a Path],
    pub writable: &'a [&'a Path],
    pub current_dir: &'a Path,
    /// rustc finds itself through /proc. An answer could read the checker's password through it.
    pub proc: bool,
}

pub fn command(line: &[OsString], view: &View) -> Command {
    let mut command = Command::new("prlimit");
    command
        .args([
            "--data=2147483648",
            "--fsize=268435456",
            "--core=0",
            "--",
            "bwrap",
        ])
        .args([
            "--unshare-all",
            "--die-with-parent",
            "--new-session",
            "--cap-drop",
            "ALL",
        ])
        .env_clear()
        .envs(std::env::var_os("PATH").map(|path| ("PATH", path)))
        .args(["--setenv", "PATH", "/usr/bin:/bin", "--setenv", "TMPDIR"])
        .arg(view.current_dir);
    for path in SYSTEM {
        command.args(["--ro-bind-try", path, path]);
    }
    for path in view.readable {
        command.arg("--ro-bind").args([path, path]);
    }
    for path in view.writable {
        command.arg("--bind").args([path, path]);
    }
    if view.proc {
        command.args(["--proc", "/proc"]);
    }
    // Files written to the sandbox's own / and /dev would be memory that no limit counts.
    command
        .args([
            "--dev",
            "/dev",
            "--remount-ro",
            "/dev",
            "--remount-ro",
            "/",
            "--chdir",
        ])
        .arg(view.current_dir)
        .arg("--")
        .args(line);
    command
}

/// Fails, saying why, unless a sandbox can be made here.
pub fn require() -> Result<()> {
    let view = View {
        readable: &[],
        writable: &[],
        current_dir: Path::new("/"),
        proc: true,
    };
    let cause = match command(&["true".into()], &view).output() {
        Ok(output) if output.status.success() => return Ok(()),
        Ok(output) => String::from_utf8_lossy(&output.stderr).trim().to_owned(),
        Err(error) => format!("prlimit: {error}"),
    };
    bail!(
        "there is no sandbox here ({cause}). It takes Linux and bubblewrap: \
         `sudo apt install bubblewrap`. With --no-sandbox, students' code runs with your files \
         and your network."
    )
}
