//! `cargo lens TARGET`.

use std::fs::File;

use crate::Scratch;

const SLOW: &str = "
#[tokio::main]
async fn main() {
    tokio::time::sleep(std::time::Duration::from_secs(1000)).await;
}";

#[test]
fn bad_arguments_are_refused_before_anything_is_built_or_written() {
    let scratch = Scratch::with("slow.rs", SLOW);
    let mistakes: [(&[&str], _); 6] = [
        (&[], "name a .rs file"),
        (&["v7"], "`v7` is not a .rs file"),
        (&["slow.rs", "--timeout", "0"], "seconds above 0"),
        (&["slow.rs", "--out", "slow.rs"], "must end in .html"),
        (&["slow.rs", "--json", "slow.rs"], "a file of its own"),
        (&["v3", "--scenario", "split"], "go after `--`"),
    ];
    for (args, words) in mistakes {
        let outcome = scratch.finish(&mut scratch.lens(args));
        assert_eq!(outcome.code, Some(2), "{args:?}");
        assert!(outcome.stderr.contains(words), "{}", outcome.stderr);
    }
    assert_eq!(scratch.read("slow.rs"), SLOW);
}

#[test]
#[ignore = "builds tokio again, with the lens's flags"]
fn a_program_keeps_its_input_output_arguments_and_exit_code() {
    let echo = "\u{feff}//! A comment.\r
mod part;\r
#[tokio::main]\r
async fn main() {\r
    tokio::spawn(std::future::pending::<()>());\r
    tokio::io::copy(&mut tokio::io::stdin(), &mut tokio::io::stdout()).await.unwrap();\r
    part::leave();\r
}";
    let scratch = Scratch::with("an echo.rs", echo);
    let leave = "pub fn leave() { std::process::exit(std::env::args().len() as i32) }";
    scratch.write("part.rs", leave);
    let mut lens = scratch.lens(&["an echo.rs", "--", "--timeout", "b"]);
    let outcome = scratch.finish(lens.stdin(File::open(scratch.path("part.rs")).unwrap()));
    assert_eq!(
        (outcome.code, &scratch.read("stdout")[..]),
        (Some(3), leave)
    );
    assert!(outcome.json["diagnosis"].is_null());
    assert_eq!(outcome.json["tasks"][0]["spawned_at"], "an echo.rs:5");
    assert!(scratch.read("out.html").contains("exit status 3"));
}

#[test]
#[ignore = "builds tokio again, with the lens's flags"]
fn the_timeout_exits_124_and_still_explains() {
    let scratch = Scratch::with("slow.rs", SLOW);
    let outcome = scratch.finish(&mut scratch.lens(&["slow.rs", "--timeout", "0.6"]));
    assert_eq!(outcome.code, Some(124));
    assert_eq!(outcome.json["diagnosis"], "waiting");
    assert_eq!(outcome.waits_at("slow.rs:4"), ["a timer"]);
    assert!(
        outcome.stderr.contains("at slow.rs:4"),
        "{}",
        outcome.stderr
    );
    assert!(scratch.read("out.html").contains("still running after"));
}

#[test]
#[ignore = "builds tokio again, with the lens's flags"]
fn an_error_is_shown_in_the_file_as_it_was_written() {
    let scratch = Scratch::with("bad.rs", "#[tokio::main]\nasync fn main() { 7.await }");
    let outcome = scratch.finish(&mut scratch.lens(&["bad.rs"]));
    assert_eq!(outcome.code, Some(1));
    assert!(outcome.stderr.contains("2 | async fn main() { 7.await }"));
}

#[test]
#[ignore = "builds tokio again, with the lens's flags"]
fn a_step_a_draft_and_a_pair_go_by_name() {
    let scratch = Scratch::with("unused", "");
    for name in ["v4", "gather"] {
        let outcome = scratch.finish(&mut scratch.lens(&[name]));
        assert_eq!(outcome.code, Some(0), "{}", outcome.stderr);
        assert!(outcome.json["diagnosis"].is_null());
    }
    let outcome = scratch.finish(&mut scratch.lens(&["lost_wakeup"]));
    assert_eq!(outcome.code, Some(1));
    assert_eq!(outcome.json["diagnosis"], "lost-waker");
    let line = outcome.json["tasks"][0]["waits_at"][0].as_str().unwrap();
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
    let code = lens::Place::parse(line).unwrap().code(root.as_ref());
    assert_eq!(code.unwrap(), "Waiter { done }.await;");
}
