//! Keeps students' code away from the instructor's files, environment, network and memory.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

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

const LIMITS: &str = "--data=2147483648 --fsize=268435456 --core=0 --";
const APART: &str = "--unshare-ipc --unshare-pid --unshare-net --unshare-uts --unshare-cgroup-try \
                     --die-with-parent --new-session --cap-drop ALL";
/// Set inside a user namespace, it counts the processes and threads of that namespace alone.
const CAP: &str = "prlimit --nproc=256 --";
const AS_NOBODY: &str =
    "setpriv --reuid=65534 --regid=65534 --clear-groups --inh-caps=-all -- unshare --user --";

/// Linux does not hold root to a cap on processes, not even in a user namespace.
static ABOVE_THE_CAP: LazyLock<bool> = LazyLock::new(|| {
    let mut fork = Command::new("prlimit");
    fork.args(["--nproc=0", "--", "setsid", "--fork", "true"]);
    fork.output().is_ok_and(|output| output.status.success())
});

/// What a sandboxed program sees besides the system's libraries and programs.
pub struct View<'a> {
    pub readable: &'a [&'a Path],
    pub writable: &'a [&'a Path],
    pub current_dir: &'a Path,
    /// It is rustc, which finds itself through /proc, and not an answer, which could read the
    /// checker's password there and may start processes without end.
    pub is_compiler: bool,
}

pub fn command(line: &[OsString], view: &View) -> Command {
    let words = str::split_whitespace;
    let as_nobody = !view.is_compiler && *ABOVE_THE_CAP;
    let mut command = Command::new("prlimit");
    command
        .env_clear()
        .envs(std::env::var_os("PATH").map(|path| ("PATH", path)))
        .args(words(LIMITS))
        .arg("bwrap")
        .args(words(APART))
        .args(words(match as_nobody {
            true => "--cap-add CAP_SETUID --cap-add CAP_SETGID",
            false => "--unshare-user-try",
        }))
        .args(words("--setenv PATH /usr/bin:/bin --setenv TMPDIR"))
        .arg(view.current_dir);
    for path in SYSTEM {
        command.args(["--ro-bind-try", path, path]);
    }
    // The folders that bubblewrap makes unasked are open to their owner alone.
    let shown = view.readable.iter().chain(view.writable);
    for parent in shown.filter_map(|path| path.parent()) {
        command.arg("--dir").arg(parent);
    }
    for path in view.readable {
        command.arg("--ro-bind").args([path, path]);
    }
    for path in view.writable {
        command.arg("--bind").args([path, path]);
    }
    if view.is_compiler {
        command.args(["--proc", "/proc"]);
    }
    // Files written to the sandbox's own / and /dev would be memory that no limit counts.
    command
        .args(words("--dev /dev --remount-ro /dev --remount-ro / --chdir"))
        .arg(view.current_dir)
        .arg("--");
    if as_nobody {
        command.args(words(AS_NOBODY));
    }
    if !view.is_compiler {
        command.args(words(CAP));
    }
    command.args(line);
    command
}

/// Lets whoever runs `program` write the report, but not read the checks' text out of the program.
#[cfg(unix)]
pub fn seal(program: &Path, report: &Path) -> Result<()> {
    use std::fs::{Permissions, set_permissions};
    use std::os::unix::fs::PermissionsExt;
    set_permissions(program, Permissions::from_mode(0o111))?;
    Ok(set_permissions(report, Permissions::from_mode(0o622))?)
}

#[cfg(not(unix))]
pub fn seal(_program: &Path, _report: &Path) -> Result<()> {
    Ok(())
}

/// Fails, saying why, unless a sandbox can be made here.
pub fn require() -> Result<()> {
    let view = View {
        readable: &[],
        writable: &[],
        current_dir: Path::new("/"),
        is_compiler: false,
    };
    let cause = match command(&["true".into()], &view).output() {
        Ok(output) if output.status.success() => return Ok(()),
        Ok(output) => String::from_utf8_lossy(&output.stderr).trim().to_owned(),
        Err(error) => format!("prlimit: {error}"),
    };
    let root = match *ABOVE_THE_CAP {
        true => " In a container, run it as another user than root.",
        false => "",
    };
    bail!(
        "there is no sandbox here ({cause}). It takes Linux and bubblewrap: \
         `sudo apt install bubblewrap`.{root} With --no-sandbox, students' code runs with your \
         files and your network."
    )
}
