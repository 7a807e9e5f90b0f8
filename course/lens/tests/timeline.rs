//! What a timeline makes of a recording.
#![cfg(test)]
#![cfg(feature = "timeline")]

use std::time::Duration;

use lens::Recording;
use lens::timeline::{End, Run, page};

/// Each line is `lane|name|fields`, or a `#` line of a recording with `|` for its tabs.
fn run(lines: &str, end: End) -> Run {
    let line = |line: &str| match Vec::from_iter(line.trim().split('|'))[..] {
        [lane, name, fields] if !lane.starts_with('#') => {
            format!("0\t{lane}\t{name}\ttests/timeline.rs\t1\t{fields}\n")
        }
        ref columns => columns.join("\t") + "\n",
    };
    let recording = Recording::parse(&lines.lines().map(line).collect::<String>());
    Run::new(
        "it",
        "cargo run",
        env!("CARGO_MANIFEST_DIR"),
        recording,
        end,
    )
}

/// The diagram and the captions, without the style sheet and the sources.
fn drawn(lines: &str, end: End) -> String {
    let page = page(&[&run(lines, end)]);
    let from = page.find("<section").unwrap();
    page[from..page.find("<div class=\"sources\"").unwrap()].to_owned()
}

#[test]
fn a_wake_stands_in_the_lane_of_its_cause_and_points_at_the_poll() {
    let html = drawn(
        "task 1|wake|by=timer
         task 1|poll|
         main|wake|by=task_1
         task 1|Ready|
         main|poll|
         main|wake|by=socket",
        End::Exited(0),
    );
    assert_eq!(html.matches("wake-arrow").count(), 2);
    assert_eq!(html.matches("class=\"running").count(), 2);
    assert_eq!(html.matches("pill wire wake").count(), 2);
    assert!(html.contains("Task 1 wakes main.") && html.contains("A timer is due"));
    assert!(!html.contains("connection"));
}

#[test]
fn a_hang_or_a_panic_gets_no_tick_whatever_the_exit_status() {
    let verdict = |lines, end| run(lines, end).verdict();
    let (stuck, busy) = (
        "#diagnosis|deadlock|true\n#finished",
        "#diagnosis|waiting|false",
    );
    assert_eq!(verdict(stuck, End::Exited(0)), "✕ deadlock; exit status 0");
    assert_eq!(verdict(busy, End::Exited(0)), "✓ exit status 0");
    assert_eq!(
        verdict(busy, End::Interrupted),
        "✕ waiting; stopped with Ctrl-C"
    );
    assert!(!run("task 1|panicked|message=oh", End::Exited(0)).is_success());
}

#[test]
fn a_crowd_shares_lanes_and_the_page_opens_at_its_end() {
    let mut lines = "#skipped|9998000\n#diagnosis|deadlock|true\nmain|Pending|\n".to_owned();
    for n in 0..10_000 {
        lines += &format!("#task|task {n}|a.rs:1|a lock|a.rs:2\n");
        if n < 2000 {
            lines += &format!("#lane|task {n}|a.rs:1\ntask {n}|poll|\n");
        }
    }
    let run = run(&lines, End::TimedOut(Duration::from_secs(1)));
    let html = page(&[&run]);
    assert!(html.len() < 2 << 20, "{} bytes", html.len());
    for words in [
        ">many tasks<",
        ">10000 wait<",
        "9999 more like it",
        "9998000 events",
        "data-start=\"2002\"",
    ] {
        assert!(html.contains(words), "{words}");
    }
}

#[test]
fn what_went_wrong_is_marked_where_it_did() {
    for (lines, mark) in [
        ("main|Pending|waker=lost", ">no waker kept<"),
        ("connection|dropped|polls=0", ">never ran<"),
        ("connection|dropped|polls=2", ">cut off<"),
        ("main|timed_out|lost=10", ">10 B lost<"),
        (&"main|write|queued=9\n".repeat(3), ">the queue only grows<"),
        (
            "connection|connection_lost|result=Err(Os { kind: ConnectionReset })",
            ">RESET<",
        ),
        ("main|take|bytes=0 buffered=0", ">take EOF<"),
        ("main|take|bytes=58 buffered=0", ">take 58 B<"),
        (
            "main|failed|0 of 13 body bytes arrived",
            ">0 of 13 body bytes arrived</text>",
        ),
    ] {
        assert!(drawn(lines, End::Exited(1)).contains(mark), "{mark}");
    }
    let sound = drawn(
        "task 1|dropped|polls=2\nconnection|connection_lost|result=Ok(())",
        End::Exited(0),
    );
    assert!(!sound.contains("warning") && !sound.contains(" lost\""));
}

#[test]
fn a_programs_text_stays_text() {
    let mut run = run(
        "<img>|<img>|a=<img>
         <img>|wake|by=\"><img>
         main|failed|</script><img>
         #lane|<img>|\"><img>:1
         #diagnosis|deadlock|true
         #task|<img>|\"><img>:1|`<img>`|\"><img>:2
         #remark|<img>",
        End::Crashed,
    );
    for text in [
        &mut run.name,
        &mut run.command,
        &mut run.stdout,
        &mut run.stderr,
    ] {
        *text = "</title></pre>\"><img>\0".into();
    }
    run.root = "nowhere".into();
    assert!(!page(&[&run]).contains("<img"));
    assert!(!lens::timeline::gallery(&[&run], ["<img>", ""]).contains("<img"));
    assert!(!lens::timeline::picture(&[&run]).contains("<img"));
}
