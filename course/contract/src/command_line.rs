//! Arguments, stdout and the trace.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::process::{self, Command};
use std::thread::sleep;
use std::time::Duration;

use test_server::{HELLO, SCENARIOS, Server};

use crate::{Running, Step};

pub fn no_arguments_fetch_hello_and_say_what_is_next(step: Step) {
    let outcome = Running::start(&mut Command::new(step.binary)).finish();
    assert_eq!(outcome.prints(HELLO).code, Some(0));
    let lines: Vec<_> = outcome.stderr.lines().collect();
    let ["", news, next] = lines[..] else {
        panic!("stderr: {lines:?}")
    };
    assert!(news.starts_with(&name(step)[..2]), "{news}");
    assert!(
        next.starts_with("Next: ") && next.contains("cargo "),
        "{next}"
    );
}

pub fn a_scenario_is_fetched_from_the_embedded_server(step: Step) {
    step.run(&[]).succeeds().prints(HELLO);
    let outcome = step.run(&["--scenario", "bytes/3"]);
    outcome
        .succeeds()
        .prints("HTTP/1.1 200 OK\r\nContent-Length: 3\r\nConnection: close\r\n\r\n\0\x01\x02");
    step.run(&["--scenario=/truncated"]).fails(1, "5 of 13");
}

pub fn help_lists_the_scenarios(step: Step) {
    for flag in ["--help", "-h"] {
        let help = step.run(&[flag]).succeeds().text();
        assert!(
            help.starts_with(&format!("Usage: {} [URL]", name(step))),
            "{help}"
        );
        for (scenario, _) in SCENARIOS {
            assert!(
                help.contains(&format!("\n  {scenario} ")),
                "{scenario} is not in: {help}"
            );
        }
    }
}

pub fn version_names_the_program(step: Step) {
    let expected = format!("{} {}\n", name(step), env!("CARGO_PKG_VERSION"));
    step.run(&["--version"]).succeeds().prints(expected);
}

pub fn bad_arguments_exit_2_and_send_nothing(step: Step) {
    let server = Server::start().unwrap();
    let url = server.url("/");
    for (args, words) in [
        (&["--bogus"][..], "--bogus"),
        (&["--two\nlines"], "--two"),
        (&["--timeout"], "--timeout"),
        (&["--timeout", "soon"], "soon"),
        (&["--timeout", "0"], "above 0"),
        (&["--timeout", "-1"], "above 0"),
        (&["--timeout", "inf"], "above 0"),
        (&["--timeout", "NaN"], "above 0"),
        (&["--scenario", "split"], "one URL or one --scenario"),
        (&["--scenario", "splat"], "no scenario \"splat\""),
        (&["--scenario", "split?a b"], "no scenario"),
        (&["--scenario", "bytes/N"], "needs a number"),
        (&[&url], "one URL"),
    ] {
        step.run(&[&[url.as_str()], args].concat())
            .fails(2, words)
            .prints("");
    }
    assert!(server.requests().is_empty());
}

pub fn the_trace_leaves_stdout_alone(step: Step) {
    let outcome = step.run(&["--trace"]);
    assert_eq!(outcome.prints(HELLO).code, Some(0));
    let sources = Path::new(&std::env::var("CARGO_MANIFEST_DIR").unwrap()).join("src");
    let rows = rows(&outcome.stderr);
    assert!(rows.len() > 4, "{rows:?}");
    for [main, connection, source] in rows {
        // Every event names a line of the step that says so, or the `block_on` that it came from.
        let (file, line) = source.split_once(':').unwrap();
        let code = fs::read_to_string(sources.join(file)).unwrap();
        let code = code
            .lines()
            .nth(line.parse::<usize>().unwrap() - 1)
            .unwrap();
        let event = format!("{main}{connection}");
        let name = event.split(' ').next().unwrap();
        assert!(
            code.contains(&format!("\"{name}\"")) || code.contains("traced("),
            "{event}: {code}"
        );
    }
}

pub fn the_trace_can_go_to_a_file(step: Step) {
    let path = Path::new(step.scratch).join(format!("trace-{}.tsv", process::id()));
    let run = |path: &Path| Running::start(step.command(&[]).env("STEP_TRACE_FILE", path)).finish();
    run(&path).succeeds().prints(HELLO);
    run(&path.join("nowhere")).fails(1, "STEP_TRACE_FILE");

    let trace = fs::read_to_string(&path).unwrap();
    fs::remove_file(path).unwrap();
    let events: Vec<Vec<_>> = trace
        .lines()
        .map(|line| line.split('\t').collect())
        .collect();
    assert!(events.iter().all(|event| event.len() == 6), "{trace}");
    assert_eq!(events[0][1..3], ["main", "poll"]);
    assert_eq!(events[events.len() - 1][1..3], ["main", "Ready"]);
}

pub fn a_closed_stdout_ends_the_run_quietly(step: Step) {
    let (mut head, stdout) = io::pipe().unwrap();
    let endless = format!("bytes/{}", u64::MAX);
    let running = Running::with_stdout(&mut step.command(&["--scenario", &endless]), stdout);
    head.read_exact(&mut [0; 10]).unwrap();
    drop(head);
    running.finish().succeeds();
}

pub fn a_failing_stdout_exits_1(step: Step) {
    let read_only = File::open(step.binary).unwrap();
    let outcome = Running::with_stdout(&mut step.command(&[]), read_only).finish();
    outcome.fails(1, "cannot write to stdout");
}

pub fn time_blocked_on_stdout_does_not_count(step: Step) {
    let (mut pager, stdout) = io::pipe().unwrap();
    let args = ["--scenario", "bytes/8000000", "--timeout", "3"];
    let running = Running::with_stdout(&mut step.command(&args), stdout);
    sleep(Duration::from_secs(4));
    assert!(io::copy(&mut pager, &mut io::sink()).unwrap() > 8_000_000);
    running.finish().succeeds();
}

pub fn the_timeout_starts_anew_with_each_byte(step: Step) {
    let server = Server::gated().unwrap();
    let running = Running::start(&mut step.command(&[&server.url("/drip"), "--timeout", "3"]));
    for _ in 0..13 {
        sleep(Duration::from_millis(300));
        server.gate().let_one_through();
    }
    running.finish().succeeds().prints(HELLO);
}

/// The trace of `/split`, with gates for its pauses, as words such as `main:poll`,
/// `connection:sent` and `main:wake<runtime`.
pub fn trace_of_split(binary: &str) -> String {
    let server = Server::gated().unwrap();
    let mut running = Running::start(Command::new(binary).args([&server.url("/split"), "--trace"]));
    running.wait_until(|seen| seen.ends_with(b"\r\n\r\n"));
    server.gate().let_one_through();
    running.wait_until(|seen| seen.ends_with(b"World!"));
    server.gate().let_one_through();

    let outcome = running.finish();
    outcome.prints(HELLO);
    assert!(
        outcome.stderr.lines().count() <= 30,
        "the trace is too long for the docs"
    );
    let event = |[main, connection, _]: [&str; 3]| {
        let (lane, event) = if main.is_empty() {
            ("connection", connection)
        } else {
            ("main", main)
        };
        // Counts of bytes depend on the port's digits. Who woke the task does not.
        let mut words = event.split(' ');
        let name = words.next().unwrap();
        let by = words.find_map(|word| word.strip_prefix("by="));
        format!(
            "{lane}:{name}{}",
            by.map(|by| format!("<{by}")).unwrap_or_default()
        )
    };
    rows(&outcome.stderr)
        .into_iter()
        .map(event)
        .collect::<Vec<_>>()
        .join(" ")
}

fn rows(trace: &str) -> Vec<[&str; 3]> {
    assert!(trace.starts_with("MAIN TASK"), "{trace}");
    let cells = trace
        .lines()
        .skip(1)
        .map(|row| row.split('|').map(str::trim).collect::<Vec<_>>());
    cells.map(|row| row.try_into().unwrap()).collect()
}

fn name(step: Step) -> &'static str {
    Path::new(step.binary)
        .file_stem()
        .unwrap()
        .to_str()
        .unwrap()
}
