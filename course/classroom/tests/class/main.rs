//! `cargo class`, run as learners and instructors run it.

#![allow(clippy::unwrap_used, reason = "these helpers run only in tests")]

mod checking;
mod compiling;
mod downloads;
mod exercises;
mod export;
mod folder;
mod grading;
mod handout;
mod hangs;
mod limits;
#[cfg(unix)]
mod processes;
mod releases;
mod stored;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const PACKAGE: &str = env!("CARGO_MANIFEST_DIR");

/// A work folder, at a path with a space and an accent.
struct Class {
    scratch: TempDir,
    dir: PathBuf,
}

struct Ran {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

fn run(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    Ran {
        code: output.status.code(),
        stdout: String::from_utf8_lossy(&output.stdout).into(),
        stderr: String::from_utf8_lossy(&output.stderr).into(),
    }
}

fn write(path: &Path, content: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, content).unwrap();
}

fn count_files(path: &Path) -> usize {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|it| count_files(&it.unwrap().path())).sum(),
        Err(_) => 1,
    }
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

impl Class {
    fn without_folder() -> Self {
        let scratch = TempDir::new().unwrap();
        let dir = scratch.path().join("Zoë's work");
        Self { scratch, dir }
    }

    fn new() -> Self {
        let class = Self::without_folder();
        class.ok(&["init"]);
        class
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_classroom"));
        command.args(arguments).arg("--dir").arg(&self.dir);
        command.current_dir(self.scratch.path());
        command
    }

    fn run(&self, arguments: &[&str]) -> Ran {
        run(&mut self.command(arguments))
    }

    /// The stdout of a command that must succeed.
    fn ok(&self, arguments: &[&str]) -> String {
        let ran = self.run(arguments);
        assert_eq!(
            ran.code,
            Some(0),
            "{arguments:?}\n{}{}",
            ran.stdout,
            ran.stderr
        );
        ran.stdout
    }

    fn file(&self, name: &str) -> PathBuf {
        self.dir.join(format!("exercises/{name}.rs"))
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.file(name)).unwrap()
    }

    fn solve(&self, name: &str) {
        write(&self.file(name), self.ok(&["solution", name]));
    }

    /// The solution, with `put` in the place of `find`.
    fn answer(&self, name: &str, find: &str, put: &str) {
        let solution = self.ok(&["solution", name]);
        assert!(solution.contains(find), "{solution}");
        write(&self.file(name), solution.replacen(find, put, 1));
    }

    /// The solution of `results`, which runs `code` first.
    fn answer_that_runs(&self, code: &str) {
        self.answer("results", "let parts", &format!("{code}\nlet parts"));
    }

    /// The diagnosis, or `pass`, and the message.
    fn check(&self, name: &str) -> (String, String) {
        let ran = self.run(&["check", name, "--json"]);
        let [result] = &json_lines(&ran.stdout)[..] else {
            panic!("{}{}", ran.stdout, ran.stderr)
        };
        assert_eq!(ran.code == Some(0), result["passed"] == true);
        let diagnosis = result["diagnosis"].as_str().unwrap_or("pass");
        (diagnosis.into(), result["message"].as_str().unwrap().into())
    }

    fn names(&self) -> Vec<String> {
        let files = fs::read_dir(self.dir.join("exercises")).unwrap();
        let name = |path: PathBuf| path.file_stem().unwrap().display().to_string();
        files.map(|entry| name(entry.unwrap().path())).collect()
    }
}
