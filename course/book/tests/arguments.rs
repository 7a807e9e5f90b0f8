//! What `cargo book` refuses, before it builds anything.
#![cfg(test)]

use std::fs;
use std::process::Command;

fn refusal(args: &[&str]) -> (Option<i32>, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_book"))
        .args(args)
        .output()
        .unwrap();
    assert!(output.stdout.is_empty());
    (
        output.status.code(),
        String::from_utf8_lossy(&output.stderr).into_owned(),
    )
}

#[test]
fn bad_arguments_get_one_line_that_names_the_cause() {
    for (args, cause) in [
        ("biuld", "no command `biuld`"),
        ("--port 70000", "70000"),
        ("--bind somewhere", "an IP address"),
        ("check --out x", "--out"),
        ("timeline", "name one run or two"),
        ("timeline v1 v2 v3", "name one run or two"),
        ("timeline v7", "neither a step"),
        ("timeline v4 --timeout -1", "above 0"),
        ("timeline v4 --out v4-reader/src/main.rs", ".html or .svg"),
        ("timeline lost_wakeup --scenario drip", "its own scenario"),
    ] {
        let (code, said) = refusal(&args.split(' ').collect::<Vec<_>>());
        assert_eq!((code, said.lines().count()), (Some(2), 1), "{args}: {said}");
        assert!(said.contains(cause), "{args}: {said}");
    }
}

#[test]
fn a_folder_of_other_files_is_not_written_over() {
    let dir = tempfile::tempdir().unwrap();
    let page = dir.path().join("index.html");
    fs::write(&page, "mine").unwrap();

    let (code, said) = refusal(&["build", "--out", dir.path().to_str().unwrap()]);
    assert_eq!(code, Some(1));
    assert!(said.contains("not a built book"), "{said}");
    assert_eq!(fs::read_to_string(page).unwrap(), "mine");
}
