//! Who takes part in a piece of work, and how one run of each is measured.

use std::env::{self, consts::EXE_SUFFIX};
use std::io;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use crate::clients::HOST;
use crate::work::{Job, STEPS, Work};

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// The peers that have to be installed: name, a command that succeeds if so, and how to get it.
const OPTIONAL: [(&str, &[&str], &str); 3] = [
    (
        "asyncio",
        &[PYTHON, "-c", "from asyncio import timeout"],
        "install Python 3.11 or later",
    ),
    (
        "uvloop",
        &[PYTHON, "-c", "import uvloop; from asyncio import timeout"],
        "pip install -r course/bench/requirements.txt",
    ),
    (
        "curl",
        &["curl", "--version"],
        "install curl with your package manager",
    ),
];

/// The peers that this machine lacks, and how to get each.
pub fn missing() -> Vec<(&'static str, &'static str)> {
    let works = |probe: &[&str]| {
        let output = Command::new(probe[0]).args(&probe[1..]).output();
        output.is_ok_and(|output| output.status.success())
    };
    OPTIONAL
        .iter()
        .filter(|peer| !works(peer.1))
        .map(|peer| (peer.0, peer.2))
        .collect()
}

/// Builds the six binaries into the folder that holds this one.
pub fn build_binaries() -> Result<()> {
    let mut cargo = crate::cargo();
    cargo
        .args(["build", "--quiet"])
        .args(STEPS.iter().flat_map(|step| ["-p", step]));
    cargo.args((!cfg!(debug_assertions)).then_some("--release"));
    let exe = env::current_exe()?;
    cargo
        .arg("--target-dir")
        .arg(exe.ancestors().nth(2).context("no target folder")?);
    ensure!(cargo.status()?.success(), "the steps do not build");
    Ok(())
}

#[derive(Clone, Copy)]
pub struct Contender {
    /// `step`, or a peer such as `tokio` or `uvloop`.
    pub family: &'static str,
    /// Which step or twin, counted from 1.
    pub step: Option<usize>,
}

pub struct Sample {
    /// CPU seconds for one request.
    pub cpu: f64,
    pub peak_bytes: f64,
}

impl Contender {
    pub fn all(work: &Work) -> Vec<Self> {
        let (peers, stepped): (&[_], &[_]) = match work.job {
            Job::Get if work.at_once > 1 => (
                &["tokio", "mio-runtime", "reqwest"],
                &["step", "uvloop", "asyncio"],
            ),
            Job::Get => (
                &["floor", "tokio", "mio-runtime", "reqwest"],
                &["step", "uvloop", "asyncio"],
            ),
            Job::Post => (&["floor", "tokio", "reqwest"], &["step"]),
            Job::Lines(_) => (&[], &["step"]),
            Job::Binary | Job::Piped => (&["curl"], &["step"]),
        };
        let peers = peers.iter().map(|&family| Self { family, step: None });
        let steps = |&family| {
            (work.first_step..=6).map(move |n| Self {
                family,
                step: Some(n),
            })
        };
        peers.chain(stepped.iter().flat_map(steps)).collect()
    }

    pub fn name(self) -> String {
        match (self.family, self.step) {
            (family, None) => family.into(),
            ("step", Some(n)) => format!("v{n}"),
            (family, Some(n)) => format!("v{n} twin, {family}"),
        }
    }

    /// One run. A `warm_up` counts a binary's output even where the timed runs discard it.
    pub fn run(self, work: &Work, port: u16, warm_up: bool) -> Result<Sample> {
        let mut command = self.command(work, port)?;
        let (mut cpu, mut peak_bytes, mut bytes) = (0.0, 0, 0);
        let whole_process = matches!(work.job, Job::Binary | Job::Piped);
        let discard = work.job == Job::Binary && !warm_up;
        for _ in 0..if whole_process { work.count } else { 1 } {
            let mut child = command
                .stdout(if discard {
                    Stdio::null()
                } else {
                    Stdio::piped()
                })
                .spawn()?;
            match child.stdout.take() {
                None => {}
                Some(mut stdout) if whole_process => {
                    bytes += io::copy(&mut stdout, &mut io::sink())?
                }
                Some(stdout) => {
                    let report = io::read_to_string(stdout)?;
                    let (seconds, total) = report.trim().split_once(' ').context("it failed")?;
                    (cpu, bytes) = (seconds.parse()?, total.parse()?);
                }
            }
            let used = child.wait4()?;
            ensure!(used.status.success(), "it ended with {}", used.status);
            peak_bytes = peak_bytes.max(used.rusage.maxrss);
            if whole_process {
                cpu += (used.rusage.utime + used.rusage.stime).as_secs_f64();
            }
        }
        ensure!(
            discard || bytes == work.expected(),
            "it got {bytes} of {} bytes",
            work.expected()
        );
        Ok(Sample {
            cpu: cpu / work.count as f64,
            peak_bytes: peak_bytes as f64,
        })
    }

    fn command(self, work: &Work, port: u16) -> Result<Command> {
        let url = format!("http://{HOST}:{port}{}", work.path());
        let (exe, port) = (env::current_exe()?, port.to_string());
        let mut command;
        match (self.family, self.step.map(|n| STEPS[n - 1]), work.job) {
            ("curl", ..) => {
                command = Command::new("curl");
                command.args(["-q", "-si", "--noproxy", "*", &url]);
            }
            (_, Some(step), Job::Binary | Job::Piped) => {
                command = Command::new(exe.with_file_name(format!("{step}{EXE_SUFFIX}")));
                command.arg(url);
            }
            (event_loop @ ("asyncio" | "uvloop"), Some(step), _) => {
                command = Command::new(PYTHON);
                command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/twins.py"));
                command.args([event_loop, step, &port, &work.path()]);
                command.args([work.count.to_string(), work.at_once.to_string()]);
            }
            _ => {
                command = Command::new(exe);
                command.args(["--client", &self.name(), work.name, &port]);
            }
        }
        Ok(command)
    }
}
