//! The benchmark checks every contender's byte count, so a run that succeeds has tested them all.

use std::path::Path;
use std::process::Command;

fn bench(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bench"));
    command.args(["--rounds", "1"]).args(args.split(' '));
    command
}

#[test]
fn missing_peers_are_named_and_the_rest_is_charted() {
    let chart = Path::new(env!("CARGO_TARGET_TMPDIR")).join("costs.svg");
    let output = bench("to-end-1m --chart")
        .arg(&chart)
        .env("PATH", "")
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{output:?}");
    assert!(report.contains("skipping uvloop: pip install"), "{report}");
    assert!(report.contains("of reqwest: v4 "), "{report}");
    assert!(
        std::fs::read_to_string(chart)
            .unwrap()
            .contains(">v6</text>")
    );
}

#[test]
fn an_unknown_work_is_refused() {
    let output = bench("nothing").output().unwrap();
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("no work \"nothing\""));
}

#[test]
#[ignore = "needs python3, uvloop and curl"]
fn every_contender_gets_every_byte() {
    let output = bench("get get-100 to-end-1m binary line-100k post build")
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{output:?}");
    assert!(!report.contains("skipping"), "{report}");
    for peer in [
        "tokio",
        "reqwest",
        "asyncio",
        "uvloop",
        "curl",
        "the empty crate",
    ] {
        assert!(report.contains(&format!(" of {peer}: ")), "{report}");
    }
}
