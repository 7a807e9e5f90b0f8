//! What `check`, `watch` and `run` tell a learner.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::{Class, json_lines, write};

#[test]
fn plain_cargo_class_starts_and_then_resumes() {
    let class = Class::without_folder();
    assert!(class.ok(&[]).contains("results: todo"));
    class.solve("results");
    let said = class.ok(&[]);
    for part in ["results: pass", "cargo class solution results", "moves.rs"] {
        assert!(said.contains(part), "{said}");
    }
    assert!(class.ok(&[]).contains("moves: todo"));
    assert!(class.ok(&["list"]).contains("1 of "));
}

#[test]
fn json_has_the_documented_fields() {
    let ran = Class::new().run(&["check", "--json"]);
    let result = &json_lines(&ran.stdout)[0];
    assert_eq!(ran.code, Some(1));
    assert_eq!(result["name"], "results");
    assert_eq!(result["file"], "exercises/results.rs");
    assert_eq!(result["passed"], false);
    assert_eq!(result["diagnosis"], "todo");
}

#[test]
fn a_lost_waker_is_explained_with_its_events_and_a_chapter() {
    let class = Class::new();
    class.answer("waiter", "state.waker = Some(cx.waker().clone());", "");
    let (diagnosis, message) = class.check("waiter");
    assert_eq!(diagnosis, "lost-waker");
    for part in [
        "kept no waker",
        "Pending, and the waker is not kept",
        "docs/diagnoses.md#lost-waker",
        "docs/v3-waiter.md",
    ] {
        assert!(message.contains(part), "{message}");
    }
}

#[test]
fn prints_and_both_values_are_shown() {
    let class = Class::new();
    class.answer(
        "results",
        "Ok((host, port))",
        "println!(\"mine\"); Ok((host, u16::wrapping_add(dbg!(port), 1)))",
    );
    let (diagnosis, message) = class.check("results");
    assert_eq!(diagnosis, "wrong-result");
    for part in [
        "mine",
        "port = 8000",
        "expected: (\"localhost\", 8000)",
        "8001",
    ] {
        assert!(message.contains(part), "{message}");
    }
}

#[test]
fn a_file_that_does_not_compile_blocks_no_other() {
    let class = Class::new();
    write(&class.file("results"), "fn (");
    class.solve("moves");
    assert_eq!(class.check("results").0, "compile-error");
    assert_eq!(class.check("moves").0, "pass");
}

#[test]
fn crlf_and_a_bom_pass_and_utf_16_is_named() {
    let class = Class::new();
    let solution = class.ok(&["solution", "results"]);
    write(
        &class.file("results"),
        format!("\u{feff}{}", solution.replace('\n', "\r\n")),
    );
    assert_eq!(class.check("results").0, "pass");
    assert!(class.ok(&["list"]).contains("1 of "));
    write(&class.file("results"), b"\xff\xfef\0n\0");
    assert!(class.check("results").1.contains("save it as UTF-8"));
}

#[test]
fn watch_checks_each_save() {
    let class = Class::new();
    let mut watch = class.command(&["watch"]);
    let mut watch = watch
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(watch.stdout.take().unwrap()).lines();
    let mut verdict_of = |name: &str| {
        let mut lines = lines.by_ref().map(Result::unwrap);
        lines.find(|line| line.starts_with(name)).unwrap()
    };
    assert!(verdict_of("results: ").contains("todo"));
    class.solve("moves");
    assert!(verdict_of("moves: ").contains("pass"));
    watch.stdin.take().unwrap().write_all(b"q\n").unwrap();
    assert!(watch.wait().unwrap().success());
}

#[test]
fn run_uses_the_learners_code_and_can_trace_it() {
    let class = Class::new();
    assert_eq!(class.run(&["run", "peek"]).code, Some(1));
    class.solve("peek");
    let ran = class.run(&["run", "peek", "--trace"]);
    assert!(ran.stdout.contains("peek(4): \"HTTP\""), "{}", ran.stderr);
    assert!(ran.stderr.contains("main task: wake") && ran.stderr.contains("peek: feed"));
}

#[test]
fn bad_arguments_get_one_line_and_status_2() {
    let class = Class::new();
    for (arguments, cause) in [
        (&["chek"][..], "no command `chek`"),
        (&["check", "waitr"], "no exercise `waitr`"),
        (&["start", "v7"], "`v7` is none of"),
        (&["reset"], "needs a NAME"),
        (&["list", "--json"], "--json goes with"),
    ] {
        let ran = class.run(arguments);
        assert_eq!((ran.code, ran.stderr.lines().count()), (Some(2), 1));
        assert!(ran.stderr.contains(cause), "{}", ran.stderr);
    }
}
