//! Runs a program and keeps what it printed and traced, even if it hangs or floods.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::html::escape;
use crate::program::Program;
use crate::trace::Trace;

/// How long a run may take, unless the learner says otherwise.
pub const PATIENCE: Duration = Duration::from_secs(10);
/// Bytes kept of stdout, and of stderr.
const MAX_OUTPUT: u64 = 4096;
/// A run whose trace grows past this is spinning, and would fill the disk.
const MAX_TRACE_BYTES: u64 = 32 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Exited(i32),
    Crashed,
    Hung(Duration),
    Flooded,
}

impl End {
    pub fn describe(self) -> String {
        match self {
            Self::Exited(code) => format!("exit status {code}"),
            Self::Crashed => "ended by a signal".to_owned(),
            Self::Hung(limit) => format!("stopped: still running after {limit:?}"),
            Self::Flooded => "stopped: too many events".to_owned(),
        }
    }

    pub fn is_success(self) -> bool {
        self == Self::Exited(0)
    }
}

pub struct Run {
    pub program: Program,
    pub stdout: String,
    pub stderr: String,
    pub trace: Trace,
    pub end: End,
}

impl Run {
    pub fn record(program: &Program, executable: &Path, patience: Duration) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("trace.tsv");
        File::create(&path)?;
        let trace = File::open(&path)?;
        let mut child = Command::new(executable)
            .args(&program.args)
            .env("STEP_TRACE_FILE", &path)
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start {}", executable.display()))?;
        let stdout = child.stdout.take().context("no stdout")?;
        let stderr = child.stderr.take().context("no stderr")?;
        let stdout = thread::spawn(|| beginning(stdout));
        let stderr = thread::spawn(|| beginning(stderr));
        let end = wait(&mut child, &trace, patience)?;
        Ok(Self {
            program: program.clone(),
            stdout: stdout.join().expect("reading does not panic")?,
            stderr: stderr.join().expect("reading does not panic")?,
            trace: Trace::read(BufReader::new(trace))?,
            end,
        })
    }

    /// Whether the program exited over bad arguments, before it did anything.
    pub fn was_refused(&self) -> bool {
        self.end == End::Exited(2) && self.trace.events.is_empty()
    }

    /// The run as a terminal would show it: the command, stdout, stderr and the exit status.
    pub fn terminal(&self) -> String {
        let stream = |class: &str, text: &str| match text.trim_matches('\n') {
            "" => String::new(),
            text => format!("<pre class=\"{class}\"><samp>{}</samp></pre>", escape(text)),
        };
        format!(
            "<figure class=\"terminal\"><figcaption><kbd>{}</kbd><small>{} {}</small></figcaption>\
             {}{}</figure>",
            escape(&self.program.command()),
            if self.end.is_success() { "✓" } else { "✕" },
            self.end.describe(),
            stream("stdout", &self.stdout),
            stream("stderr", &self.stderr),
        )
    }
}

fn wait(child: &mut Child, trace: &File, patience: Duration) -> io::Result<End> {
    let start = Instant::now();
    let end = loop {
        if let Some(status) = child.try_wait()? {
            return Ok(status.code().map_or(End::Crashed, End::Exited));
        } else if start.elapsed() > patience {
            break End::Hung(patience);
        } else if trace.metadata()?.len() > MAX_TRACE_BYTES {
            break End::Flooded;
        }
        thread::sleep(Duration::from_millis(10));
    };
    child.kill()?;
    child.wait()?;
    Ok(end)
}

/// Reads a stream to its end, so that the program never blocks on it, and keeps the start as text.
fn beginning(mut stream: impl Read) -> io::Result<String> {
    let mut kept = Vec::new();
    stream.by_ref().take(MAX_OUTPUT).read_to_end(&mut kept)?;
    let text = String::from_utf8_lossy(&kept).replace("\r\n", "\n");
    let text = text.replace(
        |c: char| c.is_control() && !matches!(c, '\n' | '\t'),
        "\u{fffd}",
    );
    Ok(match io::copy(&mut stream, &mut io::sink())? {
        0 => text,
        rest => format!("{text}\n[cut at {MAX_OUTPUT} bytes; {rest} more followed]"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_output_is_cut_and_says_so() {
        let text = beginning(io::repeat(b'x').take(MAX_OUTPUT + 7)).unwrap();
        assert!(text.ends_with("x\n[cut at 4096 bytes; 7 more followed]"));
    }

    #[test]
    fn bytes_from_a_server_stay_text() {
        let run = Run {
            program: Program::parse("v4").unwrap(),
            stdout: beginning(&b"</pre><script>\0\xff"[..]).unwrap(),
            stderr: String::new(),
            trace: Trace::default(),
            end: End::Exited(0),
        };
        assert!(
            run.terminal()
                .contains("&lt;/pre&gt;&lt;script&gt;\u{fffd}\u{fffd}")
        );
    }
}
