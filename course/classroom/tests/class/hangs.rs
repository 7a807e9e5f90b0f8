//! The lens shows where a stuck answer waits, in a verdict and on a timeline.

use std::fs;

use crate::{Class, write};

const MANIFEST: &str =
    "title = 'Stuck'\nstep = 'beyond'\nminutes = 5\ntask = 'Mend it.'\nbug = 'deadlock'";
const STARTER: &str = "pub async fn work() {
    let (_sender, mut receiver) = tokio::sync::mpsc::channel::<()>(1);
    let task = tokio::spawn(async move {
        receiver.recv().await;
    });
    task.await.unwrap();
}
";

/// A class with the exercise `stuck`, whose one check is on the clock of `runner`.
fn class(runner: &str) -> Class {
    let class = Class::without_folder();
    let dir = class.scratch.path().join("mine/stuck");
    let checks = format!(
        "probe::exercise! {{ checks: [it_ends] }}\n\
         fn it_ends() {{ probe::{runner}(crate::answer::work()) }}"
    );
    write(&dir.join("exercise.toml"), MANIFEST);
    write(&dir.join("starter.rs"), STARTER);
    write(&dir.join("checks.rs"), checks);
    class.ok(&["init", "--exercises", "mine"]);
    write(&class.file("stuck"), STARTER);
    class
}

fn assert_names_both_waits(text: &str) {
    for wait in [
        "stuck.rs:4  receiver.recv().await;",
        "stuck.rs:6  task.await",
    ] {
        assert!(text.contains(wait), "{text}");
    }
}

#[test]
#[ignore = "builds tokio again, with the lens's flags"]
fn a_deadlock_names_the_line_where_each_task_waits_on_either_clock() {
    for runner in ["simulate", "on_sockets"] {
        let (diagnosis, message) = class(runner).check("stuck");
        assert_eq!(diagnosis, "deadlock", "{message}");
        assert_names_both_waits(&message);
    }
}

#[test]
#[ignore = "builds tokio again, with the lens's flags"]
fn a_run_that_deadlocks_is_explained_and_leaves_a_timeline() {
    let class = class("simulate");
    let ran = class.run(&["run", "stuck", "--timeline", "--out", "page.html"]);
    assert_eq!(ran.code, Some(1));
    assert_names_both_waits(&ran.stderr);
    let page = fs::read_to_string(class.scratch.path().join("page.html")).unwrap();
    assert!(page.contains("✕ deadlock") && page.contains("task 1"));
    assert!(!page.contains("lens::watch"));
}

#[test]
#[ignore = "builds tokio again, with the lens's flags"]
fn a_run_that_ends_well_has_its_connection_on_the_timeline() {
    let class = Class::new();
    class.solve("peek");
    let said = class.ok(&["run", "peek", "--timeline"]);
    let (_, page) = said.trim_end().split_once("The timeline is in ").unwrap();
    let page = fs::read_to_string(class.scratch.path().join(page)).unwrap();
    assert!(page.contains("✓ exit status 0") && page.contains("data_received"));
}
