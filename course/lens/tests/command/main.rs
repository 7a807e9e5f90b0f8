//! Runs `cargo lens` in a folder outside the checkout.

mod corpus;
mod project;
mod targets;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

/// How long a program gets to say what is expected of it, once it has been built.
const HANG_GUARD: Duration = Duration::from_secs(20);

struct Scratch(TempDir);

struct Outcome {
    code: Option<i32>,
    stderr: String,
    json: Value,
}

impl Scratch {
    /// A folder with a space in its name, and one file in it.
    fn with(file: &str, text: &str) -> Self {
        let scratch = Self(TempDir::with_prefix("my code").expect("there is a temporary folder"));
        scratch.write(file, text);
        scratch
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    fn write(&self, file: &str, text: &str) {
        let path = self.path(file);
        let written = fs::create_dir_all(path.parent().unwrap_or(Path::new("")));
        written
            .and_then(|()| fs::write(path, text))
            .expect("the folder is ours");
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap_or_default()
    }

    /// It writes the files `stdout`, `stderr`, `out.json` and `out.html`.
    fn lens(&self, args: &[&str]) -> Command {
        let file = |name| File::create(self.path(name)).expect("the folder is ours");
        let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-lens"));
        command
            .args(["--json", "out.json", "--out", "out.html"])
            .args(args);
        command
            .current_dir(self.0.path())
            .env("RUST_BACKTRACE", "0");
        command
            .stdin(Stdio::null())
            .stdout(file("stdout"))
            .stderr(file("stderr"));
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command
    }

    fn finish(&self, lens: &mut Command) -> Outcome {
        self.wait(lens.spawn().expect("the lens can be started"))
    }

    /// Presses Ctrl-C once these words are on stderr.
    fn interrupt_at(&self, lens: &mut Command, words: &str) -> Outcome {
        #[cfg(windows)]
        lens.args(["--timeout", "8"]);
        let mut child = lens.spawn().expect("the lens can be started");
        let mut since = Instant::now();
        while !self.read("stderr").contains(words) && since.elapsed() < HANG_GUARD {
            if let Ok(Some(_)) = child.try_wait() {
                return self.wait(child);
            } else if !self.path("out.html").exists() {
                since = Instant::now();
            }
            thread::sleep(Duration::from_millis(20));
        }
        #[cfg(unix)]
        Command::new("sh")
            .args(["-c", &format!("kill -INT -{}", child.id())])
            .status()
            .expect("there is a shell");
        self.wait(child)
    }

    fn wait(&self, mut child: Child) -> Outcome {
        Outcome {
            code: child.wait().expect("it was started").code(),
            stderr: self.read("stderr"),
            json: serde_json::from_str(&self.read("out.json")).unwrap_or_default(),
        }
    }
}

impl Outcome {
    /// What each task that waits at `place` waits for.
    fn waits_at(&self, place: &str) -> Vec<&str> {
        let tasks = self.json["tasks"].as_array().into_iter().flatten();
        let there = tasks.filter(|task| {
            task["waits_at"]
                .as_array()
                .is_some_and(|it| it.contains(&place.into()))
        });
        there
            .filter_map(|task| task["waits_for"].as_str())
            .collect()
    }
}
