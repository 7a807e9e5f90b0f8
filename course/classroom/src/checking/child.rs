//! Runs a program that cannot be trusted to end, to keep quiet, or to take its children with it.

use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use process_wrap::std::CommandWrap;

/// How long a program may take to get going: a virus scanner can hold up a new one for seconds.
const START_UP: Duration = Duration::from_secs(30);

pub struct Limits<'a> {
    pub time: Duration,
    /// The time counts from when this is first true.
    pub started: &'a dyn Fn() -> bool,
    /// How much of the end of stdout and stderr to keep. With `None` they go to the terminal.
    pub output: Option<usize>,
}

#[derive(Default)]
pub struct Output {
    pub tail: Vec<u8>,
    pub total: usize,
}

/// Sends `line` to the program's stdin. The status is `None` if its time ran out.
pub fn run(
    mut command: Command,
    line: &str,
    limits: &Limits,
) -> Result<(Option<ExitStatus>, Output)> {
    let program = command.get_program().to_string_lossy().into_owned();
    let (sender, collected) = mpsc::channel();
    if let Some(keep) = limits.output {
        let (reader, writer) = io::pipe()?;
        command.stdout(writer.try_clone()?).stderr(writer);
        thread::spawn(move || sender.send(collect(reader, keep)));
    } else {
        drop(sender);
    }
    command.stdin(Stdio::piped());
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    let mut child = command
        .spawn()
        .with_context(|| format!("cannot run {program}"))?;
    // The command holds our copies of the pipe, which would keep `collect` waiting.
    drop(command);
    if let Some(stdin) = child.stdin() {
        // A program that has already died is reported by its status.
        let _ = writeln!(stdin, "{line}");
    }

    let (mut left, mut started) = (START_UP, false);
    let status = loop {
        if let Some(status) = child.try_wait()? {
            break Some(status);
        }
        if !started && (limits.started)() {
            (left, started) = (limits.time, true);
        }
        let before = Instant::now();
        thread::sleep(Duration::from_millis(2));
        // If we were kept waiting for a core, so was the child: that time is not held against it.
        match left.checked_sub(before.elapsed().min(Duration::from_millis(20))) {
            Some(rest) => left = rest,
            None => break None,
        }
    };
    // This fails if nobody is left in the group, which is the usual case.
    let _ = child.start_kill();
    child.wait()?;
    let output = collected.recv_timeout(Duration::from_secs(10));
    Ok((status, output.unwrap_or_default()))
}

fn collect(mut pipe: impl Read, keep: usize) -> Output {
    let mut output = Output::default();
    let mut chunk = vec![0; 64 * 1024];
    while let Ok(count @ 1..) = pipe.read(&mut chunk) {
        output.total += count;
        output.tail.extend_from_slice(&chunk[..count]);
        output.tail.drain(..output.tail.len().saturating_sub(keep));
    }
    output
}
