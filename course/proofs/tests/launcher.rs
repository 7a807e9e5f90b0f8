//! What the launcher does for programs other than the finished steps, whose contract has the rest.
//! The programs are in `src/bin/launcher_probe.rs`.

use std::io::{self, Read};
use std::process::Command;
use std::thread;
use std::time::Duration;

use contract::{Outcome, Running};

const PROBE: &str = env!("CARGO_BIN_EXE_launcher-probe");
const SOURCE: &str = include_str!("../src/bin/launcher_probe.rs");

fn probe(name: &str, args: &[&str]) -> Command {
    let mut command = Command::new(PROBE);
    command.env("PROBE", name).args(args);
    command
}

fn run(name: &str, args: &[&str]) -> Outcome {
    Running::start(&mut probe(name, args)).finish()
}

/// Each row of the trace as `main | connection | the line of code that it names`.
fn trace(name: &str) -> Vec<String> {
    let stderr = run(name, &["--trace"]).stderr;
    let row = |row: &str| {
        let (lanes, line) = row.split_once("launcher_probe.rs:")?;
        let code = SOURCE.lines().nth(line.parse::<usize>().ok()? - 1)?;
        let words = lanes.split_whitespace().chain(code.split_whitespace());
        Some(Vec::from_iter(words).join(" "))
    };
    stderr.lines().filter_map(row).collect()
}

#[test]
fn only_a_step_takes_a_scenario() {
    run("step", &["--scenario", "split"]).succeeds();
    for name in ["draft", "wget"] {
        run(name, &["--scenario", "split"]).fails(2, "--scenario");
    }
}

#[test]
fn a_closed_stdout_silences_the_news_and_the_reason() {
    for name in ["step", "draft"] {
        let running = Running::with_closed_stdout(&mut probe(name, &[]));
        running.finish().succeeds();
    }
}

#[test]
fn bytes_after_the_response_are_printed() {
    let outcome = run("surplus", &["--timeout", "1000"]);
    assert!(outcome.succeeds().text().contains("himore"));
}

#[test]
#[ignore = "waits for seconds of real time"]
fn no_write_follows_one_that_outlasts_the_grace() -> io::Result<()> {
    let (mut pager, stdout) = io::pipe()?;
    let running = Running::with_stdout(&mut probe("surplus", &["--timeout", "1000"]), stdout);
    // Once these have come, the long write has begun. It keeps the watchdog out until we read on.
    pager.read_exact(&mut [0; 100])?;
    thread::sleep(Duration::from_millis(1100));
    assert!(io::read_to_string(pager)?.ends_with('-'));
    running.finish().succeeds();
    Ok(())
}

#[test]
fn a_lost_waker_fails_a_step_despite_a_whole_response() {
    run("lost_waker", &["--timeout", "1000"]).fails(1, "kept no waker");
}

#[test]
fn a_draft_that_hangs_is_not_mended() {
    let outcome = run("unused_waker", &["--timeout", "0.5"]);
    assert_eq!(outcome.code, Some(1));
    let stderr = &outcome.stderr;
    assert!(stderr.contains("the main task waits"), "{stderr}");
    assert!(stderr.ends_with("\nthe reason\n"), "{stderr}");
}

#[test]
fn a_hang_of_ours_is_neither_a_success_nor_the_servers_fault() {
    let hangs = [
        ("dropped_waker", "its waker was dropped"),
        ("missed_wake", "a wake that never came"),
        ("after_the_end", "the connection has ended"),
        ("std_lock", "never-yielded"),
        ("tokio_lock", "for a lock"),
        ("stuck_task", "the server has done its part"),
        ("spin", "self-wakes"),
    ];
    // Whether the limit runs out long before the lens would speak, or long after.
    let start = |(name, words)| {
        let start = |limit| Running::start(&mut probe(name, &["--timeout", limit]));
        ["0.2", "1000"].map(|limit| (start(limit), words))
    };
    for (running, words) in hangs.map(start).into_iter().flatten() {
        running.finish().fails(1, words);
    }
}

#[test]
#[ignore = "waits for seconds of real time"]
fn a_sleep_after_the_response_is_waited_for() {
    let outcome = run("nap", &["--trace"]);
    assert_eq!(outcome.code, Some(0));
    assert!(outcome.stderr.contains("awake"), "{}", outcome.stderr);
}

#[test]
fn a_task_that_wakes_itself_has_not_lost_its_waker() {
    assert_eq!(
        trace("self_wake"),
        [
            "poll | | runtime.block_on(traced(work));",
            r#"wake by=main | | trace!("wake");"#,
            r#"Pending waker=kept | | trace!("Pending");"#,
            "poll | | runtime.block_on(traced(work));",
            "Ready | | runtime.block_on(traced(work));",
        ]
    );
}

#[test]
fn each_task_has_a_lane_and_each_event_a_row() {
    let rows = trace("two_tasks");
    let lanes = rows.iter().filter_map(|row| row.rsplit_once('|'));
    assert_eq!(
        Vec::from_iter(lanes.map(|(lanes, _)| lanes.trim())),
        [
            "poll |",
            "Pending waker=kept |",
            "| task 1: first text=two lines",
            "| task 2: second a=1 b=2",
            "wake by=task_2 |",
            "poll |",
            "Ready |",
        ]
    );
}

#[test]
#[cfg(unix)]
#[ignore = "needs python3, for a terminal"]
fn a_terminal_gets_its_prompt_on_a_new_line() {
    let script = "import pty, subprocess, sys
_, terminal = pty.openpty()
sys.exit(subprocess.call(sys.argv[1:], stdout=terminal))";
    let mut python = Command::new("python3");
    python.args(["-c", script, PROBE, "--timeout", "1000"]);
    let outcome = Running::start(python.env("PROBE", "step")).finish();
    assert_eq!((outcome.code, outcome.stderr.as_str()), (Some(0), "\n"));
}
