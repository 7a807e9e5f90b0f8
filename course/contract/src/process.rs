//! Running a program in a test, so that a hang fails the test and leaves nothing behind.

use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

pub(super) const HANG_GUARD: Duration = Duration::from_secs(60);

/// A program that a test has started. Dropping it kills the program.
pub struct Running {
    child: Child,
    stdout: Receiver<Vec<u8>>,
    stderr: Receiver<Vec<u8>>,
    seen: Vec<u8>,
}

/// How a program ended.
pub struct Outcome {
    /// Its exit code, unless a signal killed it.
    pub code: Option<i32>,
    /// All that it wrote to stdout.
    pub stdout: Vec<u8>,
    /// All that it wrote to stderr.
    pub stderr: String,
}

impl Running {
    /// Starts `command` and collects its output.
    pub fn start(command: &mut Command) -> Self {
        Self::with_stdout(command, Stdio::piped())
    }

    /// Starts `command` with its stdout a pipe that nobody reads any more.
    pub fn with_closed_stdout(command: &mut Command) -> Self {
        let (reader, mut stdout) = io::pipe().unwrap();
        drop(reader);
        // A process that another test is just starting may hold the reader a moment longer.
        while stdout.write(b"x").is_ok() {}
        Self::with_stdout(command, stdout)
    }

    /// Starts `command` with its stdout going to `stdout`, and collects its stderr.
    pub fn with_stdout(command: &mut Command, stdout: impl Into<Stdio>) -> Self {
        let started = command.stdout(stdout).stderr(Stdio::piped()).spawn();
        let mut child = started.unwrap_or_else(|error| panic!("{command:?}: {error}"));
        // The command keeps a copy of `stdout`, which would hold a pipe open.
        command.stdout(Stdio::null());
        let stdout = match child.stdout.take() {
            Some(pipe) => collect(pipe),
            None => collect(io::empty()),
        };
        let stderr = collect(child.stderr.take().unwrap());
        Self {
            child,
            stdout,
            stderr,
            seen: Vec::new(),
        }
    }

    /// The program's process id.
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Waits until stdout satisfies `enough`, or ends.
    pub fn wait_until(&mut self, enough: impl Fn(&[u8]) -> bool) -> &[u8] {
        while !enough(&self.seen)
            && let Some(bytes) = next(&self.stdout)
        {
            self.seen.extend(bytes);
        }
        &self.seen
    }

    /// Waits for the first line on stdout.
    pub fn first_line(&mut self) -> String {
        let seen = String::from_utf8_lossy(self.wait_until(|seen| seen.contains(&b'\n')));
        seen.lines().next().unwrap_or_default().into()
    }

    /// Waits for the program to end.
    pub fn finish(mut self) -> Outcome {
        let stderr: Vec<u8> = std::iter::from_fn(|| next(&self.stderr))
            .flatten()
            .collect();
        self.wait_until(|_| false);
        Outcome {
            code: self.child.wait().unwrap().code(),
            stdout: std::mem::take(&mut self.seen),
            stderr: String::from_utf8_lossy(&stderr).into(),
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn collect(mut pipe: impl Read + Send + 'static) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut chunk = vec![0; 64 * 1024];
        while let Ok(count @ 1..) = pipe.read(&mut chunk) {
            let _ = sender.send(chunk[..count].to_vec());
        }
    });
    receiver
}

fn next(pipe: &Receiver<Vec<u8>>) -> Option<Vec<u8>> {
    let bytes = pipe.recv_timeout(HANG_GUARD);
    assert_ne!(bytes, Err(RecvTimeoutError::Timeout), "the program hangs");
    bytes.ok()
}

impl Outcome {
    /// Asserts exit code 0 and nothing on stderr.
    #[track_caller]
    pub fn succeeds(&self) -> &Self {
        assert_eq!((self.code, self.stderr.as_str()), (Some(0), ""));
        self
    }

    /// Asserts this exit code, and one line on stderr that holds `words`.
    #[track_caller]
    pub fn fails(&self, code: i32, words: &str) -> &Self {
        let said = &self.stderr;
        assert_eq!(self.code, Some(code), "stderr: {said}");
        assert_eq!(said.lines().count(), 1, "stderr: {said}");
        assert!(said.contains(words), "{words:?} is not in: {said}");
        self
    }

    /// Asserts that stdout is exactly `expected`.
    #[track_caller]
    pub fn prints(&self, expected: impl AsRef<[u8]>) -> &Self {
        let (got, expected) = (&self.stdout[..], expected.as_ref());
        let brief = |b: &[u8]| {
            format!(
                "{} bytes, {}",
                b.len(),
                b[..b.len().min(200)].escape_ascii()
            )
        };
        assert!(
            got == expected,
            "stdout is {}\n     not {}",
            brief(got),
            brief(expected)
        );
        self
    }

    /// stdout as text.
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.stdout).into()
    }
}
