//! Runs a program that cannot be trusted to end, to keep quiet, or to take its children with it.

use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use process_wrap::std::CommandWrap;

/// How long a program may take to get going: a virus scanner can hold up a new one for seconds.
const START_UP: Duration = Duration::from_secs(30);

/// How a program is run. The default leaves it the terminal, and all the time that it wants.
pub struct Limits<'a> {
    /// How long it may run.
    pub time: Duration,
    /// The time counts from when this is first true.
    pub started: &'a dyn Fn() -> bool,
    /// It is stopped as soon as this is true.
    pub stop: &'a dyn Fn() -> bool,
    /// A line for its stdin, which then stays open. With `None` it reads ours, so it has to stay in
    /// our process group, and its own children are not stopped with it.
    pub input: Option<&'a str>,
    /// What becomes of stdout and stderr.
    pub keep: Keep,
}

impl Default for Limits<'_> {
    fn default() -> Self {
        Self {
            time: Duration::MAX,
            started: &|| true,
            stop: &|| false,
            input: None,
            keep: Keep::Nothing,
        }
    }
}

/// Which bytes of the output to keep.
#[derive(Clone, Copy)]
pub enum Keep {
    /// They go where the command says, which by default is where ours go.
    Nothing,
    /// So many from the start of each stream.
    Heads(usize),
    /// So many from the end of both streams together, as `stdout`.
    Tail(usize),
}

/// A part of a stream.
#[derive(Debug, Default)]
pub struct Output {
    /// The bytes that [`Keep`] asked for.
    pub kept: Vec<u8>,
    /// How many there were in all.
    pub total: usize,
}

/// How a run went.
#[derive(Debug)]
pub struct Finished {
    /// `None` if it had to be stopped.
    pub status: Option<ExitStatus>,
    /// What was kept of stdout.
    pub stdout: Output,
    /// What was kept of stderr.
    pub stderr: Output,
}

/// Runs `command` until it ends or passes its `limits`.
pub fn run(mut command: Command, limits: &Limits) -> Result<Finished> {
    let program = command.get_program().to_string_lossy().into_owned();
    let (mut stdout, mut stderr) = (None, None);
    if let Keep::Heads(_) | Keep::Tail(_) = limits.keep {
        let (reader, mut writer) = io::pipe()?;
        stdout = Some(collect(reader, limits.keep));
        command.stdout(writer.try_clone()?);
        if let Keep::Heads(_) = limits.keep {
            let reader;
            (reader, writer) = io::pipe()?;
            stderr = Some(collect(reader, limits.keep));
        }
        command.stderr(writer);
    }
    let mut command = CommandWrap::from(command);
    if limits.input.is_some() {
        command.command_mut().stdin(Stdio::piped());
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
    }
    let mut child = command
        .spawn()
        .with_context(|| format!("cannot run {program}"))?;
    // The command holds our copies of the pipes, which would keep `collect` waiting.
    drop(command);
    if let (Some(stdin), Some(line)) = (child.stdin(), limits.input) {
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
            Some(rest) if !(limits.stop)() => left = rest,
            _ => break None,
        }
    };
    // This fails if nobody is left in the group, which is the usual case.
    let _ = child.start_kill();
    child.wait()?;
    let gather = |stream: Option<Receiver<Output>>| {
        let output = stream.and_then(|it| it.recv_timeout(Duration::from_secs(10)).ok());
        output.unwrap_or_default()
    };
    Ok(Finished {
        status,
        stdout: gather(stdout),
        stderr: gather(stderr),
    })
}

/// Reads a stream to its end, so that the program never blocks on it.
fn collect(mut pipe: impl Read + Send + 'static, keep: Keep) -> Receiver<Output> {
    let (sender, collected) = mpsc::channel();
    thread::spawn(move || {
        let (mut kept, mut total) = (Vec::new(), 0);
        let mut chunk = vec![0; 64 * 1024];
        while let Ok(count @ 1..) = pipe.read(&mut chunk) {
            total += count;
            kept.extend_from_slice(&chunk[..count]);
            match keep {
                Keep::Nothing => kept.clear(),
                Keep::Heads(most) => kept.truncate(most),
                Keep::Tail(most) => drop(kept.drain(..kept.len().saturating_sub(most))),
            }
        }
        sender.send(Output { kept, total })
    });
    collected
}

#[test]
fn either_end_of_a_long_output_is_kept() {
    for (keep, expected) in [(Keep::Heads(3), b"axx"), (Keep::Tail(3), b"xxz")] {
        let stream = b"a".chain(io::repeat(b'x').take(100_000)).chain(&b"z"[..]);
        let output = collect(stream, keep).recv().unwrap();
        assert_eq!((&output.kept[..], output.total), (&expected[..], 100_002));
    }
}
