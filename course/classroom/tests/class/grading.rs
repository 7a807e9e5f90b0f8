//! Handing in, and grading a class.

use std::fs;
use std::net::TcpListener;
use std::path::Path;

use crate::{Class, PACKAGE, json_lines, run, write};

/// Packs the class's answers into the folder `handed-in`.
fn hand_in(class: &Class, student: &str, file: &str) {
    let said = class.ok(&["pack", student]);
    let packed = class.scratch.path().join(said.lines().last().unwrap());
    let inbox = class.scratch.path().join("handed-in");
    write(&inbox.join(file), fs::read(packed).unwrap());
}

#[test]
fn a_bad_submission_costs_only_its_own_row() {
    let class = Class::new();
    class.solve("results");
    class.answer("waiter", "state.waker = Some(cx.waker().clone());", "");
    hand_in(&class, "Zoë", "a.json");
    class.answer_that_runs("while !address.is_empty() {}");
    hand_in(&class, "=1+1", "b.json");
    write(&class.scratch.path().join("handed-in/c.json"), "{ cut sh");

    let table = class.ok(&[
        "grade",
        "handed-in",
        "--only=results,moves,waiter",
        "--no-sandbox",
        "--csv",
        "out.csv",
    ]);
    assert!(table.contains("2 of 3: lost-waker (in waiter)"), "{table}");
    let csv = fs::read_to_string(class.scratch.path().join("out.csv")).unwrap();
    for row in [
        "Zoë,results,true,",
        "Zoë,moves,false,todo",
        "'=1+1,results,false,never-yielded",
        "c.json,results,false,unreadable",
    ] {
        assert!(csv.lines().any(|line| line == row), "{row}\n{csv}");
    }
}

#[test]
fn only_the_exercise_files_of_a_folder_count() {
    let class = Class::new();
    class.solve("moves");
    write(&class.dir.join("build.rs"), "compile_error!(\"built\");");
    write(
        &class.dir.join(".cargo/config.toml"),
        "build.rustc = \"gone\"",
    );
    write(
        &class.dir.join(".classroom/passed/results"),
        class.text("results"),
    );
    let only = "--only=moves,results";
    let results = json_lines(&class.ok(&["grade", "Zoë's work", only, "--no-sandbox", "--json"]));
    assert_eq!(results.len(), 2);
    let passed: Vec<_> = results.iter().filter(|r| r["passed"] == true).collect();
    assert_eq!(passed.len(), 1);
    assert_eq!(
        (&passed[0]["student"], &passed[0]["name"]),
        (&"Zoë's work".into(), &"moves".into())
    );
}

#[test]
fn the_manuals_exercise_can_be_added_checked_and_graded() {
    let class = Class::without_folder();
    let page = fs::read_to_string(Path::new(PACKAGE).join("../../docs/adding-an-exercise.md"));
    let page = page.unwrap();
    let mut blocks = page.split("```").skip(1).step_by(2);
    for file in ["exercise.toml", "solution.rs", "checks.rs"] {
        let (_language, text) = blocks.next().unwrap().split_once('\n').unwrap();
        write(
            &class.scratch.path().join("mine/count-bytes").join(file),
            text,
        );
    }
    class.ok(&["verify", "count-bytes", "--exercises", "mine"]);
    class.ok(&["init", "--exercises", "mine"]);
    assert_eq!(class.check("count-bytes").0, "todo");
    class.solve("count-bytes");
    hand_in(&class, "student", "a.json");
    let graded = class.ok(&[
        "grade",
        "handed-in",
        "--exercises",
        "mine",
        "--only=count-bytes",
        "--no-sandbox",
        "--json",
    ]);
    let passed = |r: &serde_json::Value| r["name"] == "count-bytes" && r["passed"] == true;
    assert!(json_lines(&graded).iter().any(passed));
    let forgotten = class.run(&["grade", "handed-in", "--only=moves", "--no-sandbox"]);
    assert!(forgotten.stderr.contains("answers `count-bytes`"));
}

#[test]
fn without_a_sandbox_grade_refuses() {
    let class = Class::new();
    let ran = run(class.command(&["grade", "Zoë's work"]).env("PATH", ""));
    assert_eq!(ran.code, Some(2));
    assert!(ran.stderr.contains("--no-sandbox"), "{}", ran.stderr);
}

#[test]
#[ignore = "needs bubblewrap"]
fn the_sandbox_hides_files_environment_and_network_but_has_a_loopback() {
    let class = Class::new();
    let secret = class.scratch.path().join("secret");
    write(&secret, "the exam");
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let outside = listener.local_addr().unwrap();
    class.answer_that_runs(&format!(
        "assert!(std::fs::read({secret:?}).is_err() && std::env::var(\"EXAM\").is_err());
         assert!(std::net::TcpStream::connect(\"{outside}\").is_err());
         assert!(Vec::<u8>::new().try_reserve(4 << 30).is_err());"
    ));
    let spawn = "thread::spawn(";
    class.answer(
        "moves",
        spawn,
        &format!("include_str!({secret:?}); {spawn}"),
    );
    class.answer("shared-buffer", "let buffer", "env!(\"EXAM\"); let buffer");
    class.solve("session-get");

    let diagnoses = |more: &[&str]| {
        let mut grade = class.command(&["grade", "Zoë's work", "--json"]);
        grade.arg("--only=results,moves,shared-buffer,session-get");
        let results = json_lines(&run(grade.args(more).env("EXAM", "secret")).stdout);
        ["results", "moves", "shared-buffer", "session-get"].map(|name| {
            let result = results
                .iter()
                .find(|result| result["name"] == name)
                .unwrap();
            result["diagnosis"].as_str().unwrap_or("pass").to_owned()
        })
    };
    assert_eq!(
        diagnoses(&[]),
        ["pass", "compile-error", "compile-error", "pass"]
    );
    assert_eq!(
        diagnoses(&["--no-sandbox"]),
        ["panic", "pass", "pass", "pass"]
    );
}
