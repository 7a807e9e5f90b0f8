//! An instructor's own exercises: what students get of them, and what they never see.

use std::fs;

use crate::{Class, json_lines, write};

const TOML: &str = r#"
title = "Double"
step = "warm-up"
minutes = 1
task = "Double it."
starter = [{ fn = "double", put = "todo!()" }] # Not 86420.
answer = [{ why = "86420", verdict = "wrong-result", edits = [{ find = "n * 2", put = "n" }] }]
"#;
const SOLUTION: &str = "pub fn double(n: u32) -> u32 {\n    n * 2\n}\n";

fn checks(name: &str, n: u32, expected: &str) -> String {
    format!(
        "probe::exercise! {{ checks: [{name}] }}
         pub const EXPECTED: u32 = {expected};
         fn {name}() {{ probe::expect_eq(\"{name}\", crate::answer::double({n}), EXPECTED) }}"
    )
}

fn put(class: &Class, file: &str, text: &str) {
    write(&class.scratch.path().join(file), text);
}

fn read(class: &Class, file: &str) -> String {
    fs::read_to_string(class.scratch.path().join(file)).unwrap()
}

fn instructor() -> Class {
    let class = Class::without_folder();
    put(&class, "mine/double/exercise.toml", TOML);
    put(&class, "mine/double/solution.rs", SOLUTION);
    put(&class, "mine/double/checks.rs", &checks("one", 1, "2"));
    put(
        &class,
        "mine/double/private.rs",
        &checks("secret", 43210, "86420"),
    );
    class
}

/// Grades an answer with each of `bodies`, and returns their diagnoses.
fn grade(class: &Class, bodies: &[&str], more: &[&str]) -> Vec<String> {
    for (n, body) in bodies.iter().enumerate() {
        let answer = format!("pub fn double(n: u32) -> u32 {{ {body} }}");
        put(class, &format!("in/student-0{n}/double.rs"), &answer);
    }
    let line = "grade in --exercises mine --only double --json --feedback told";
    let results = json_lines(&class.ok(&[&Vec::from_iter(line.split(' ')), more].concat()));
    for n in 0..bodies.len() {
        let told = read(class, &format!("told/student-0{n}-feedback.txt"));
        assert!(
            ["43210", "86420", "secret"]
                .iter()
                .all(|it| !told.contains(it)),
            "{told}"
        );
    }
    let diagnosis =
        |result: &serde_json::Value| result["diagnosis"].as_str().unwrap_or("pass").into();
    results.iter().map(diagnosis).collect()
}

#[test]
fn private_checks_count_and_cannot_be_read_or_seen_in_feedback() {
    let class = instructor();
    let bodies = [
        "println!(\"{n}\"); 2",
        "include_str!(\"../checks.rs\"); n * 2",
        "include_str!(\"../main.rs\"); n * 2",
        "crate::checks::EXPECTED",
    ];
    let diagnoses = grade(&class, &bodies, &["--no-sandbox"]);
    assert_eq!(
        diagnoses,
        [
            "wrong-result",
            "compile-error",
            "compile-error",
            "compile-error"
        ]
    );
    let told = read(&class, "told/student-03-feedback.txt");
    assert!(told.contains("--> exercises/double.rs:1"), "{told}");
}

#[test]
#[ignore = "needs bubblewrap"]
fn in_the_sandbox_an_answer_cannot_read_its_program_or_start_processes_without_end() {
    let bodies = [
        "assert!(std::fs::read(std::env::args().next().unwrap()).is_err()); n * 2",
        "let sleep = |_| std::process::Command::new(\"sleep\").arg(\"5\").spawn().ok();
         assert!((200..256).contains(&(0..300).filter_map(sleep).count())); n * 2",
    ];
    assert_eq!(grade(&instructor(), &bodies, &[]), ["pass", "pass"]);
}

#[test]
fn faulty_checks_grade_nobody() {
    let class = instructor();
    put(&class, "in/student-01/double.rs", SOLUTION);
    put(&class, "grades.csv", "last week");
    for (file, expected) in [("private.rs", "3"), ("checks.rs", "typo")] {
        put(
            &class,
            &format!("mine/double/{file}"),
            &checks("one", 1, expected),
        );
        let line = "grade in --exercises mine --only double --no-sandbox --csv grades.csv";
        let ran = class.run(&Vec::from_iter(line.split(' ')));
        assert_eq!(ran.code, Some(2));
        assert!(
            ran.stderr.contains("solution") && ran.stderr.contains("`double`"),
            "{}",
            ran.stderr
        );
        assert_eq!(read(&class, "grades.csv"), "last week");
    }
}

#[test]
fn a_handout_has_no_secrets_and_adds_to_the_one_before() {
    let class = instructor();
    put(
        &class,
        "mine/again/exercise.toml",
        &format!("given = 'double'{TOML}"),
    );
    put(&class, "mine/again/solution.rs", SOLUTION);
    put(&class, "mine/again/checks.rs", &checks("one", 1, "2"));
    put(&class, "later/third/exercise.toml", TOML);
    put(&class, "later/third/solution.rs", SOLUTION);
    put(&class, "later/third/checks.rs", &checks("one", 1, "2"));

    let onto_itself = class.run(&["handout", "mine", "--exercises", "mine"]);
    assert!(onto_itself.stderr.contains("not an earlier handout"));
    class.ok(&[
        "handout",
        "week-1",
        "--exercises",
        "mine",
        "--only",
        "again",
    ]);
    assert_eq!(crate::count_files(&class.scratch.path().join("week-1")), 6);
    for file in ["exercise.toml", "starter.rs", "checks.rs"] {
        let text = read(&class, &format!("week-1/double/{file}"));
        assert!(!text.contains("86420") && !text.contains("n * 2"), "{text}");
    }

    class.ok(&["init", "--exercises", "week-1"]);
    class.ok(&["init", "--exercises", "later"]);
    write(&class.file("again"), "pub use crate::given::double;");
    assert!(class.check("again").1.contains("your answer to `double`"));
    write(&class.file("double"), SOLUTION);
    assert_eq!(class.check("again").0, "pass");
    assert!(class.ok(&["list"]).contains("third"));

    let mistaken = class.run(&[
        "grade",
        "Zoë's work",
        "--exercises",
        "week-1",
        "--no-sandbox",
    ]);
    assert!(
        mistaken.stderr.contains("not the handout"),
        "{}",
        mistaken.stderr
    );
}

#[test]
fn private_checks_may_use_only_what_the_starter_has() {
    let class = instructor();
    put(
        &class,
        "mine/double/starter.rs",
        "pub fn double(_: u32) -> u32 { todo!() }",
    );
    put(
        &class,
        "mine/double/solution.rs",
        &format!("{SOLUTION}pub const TWO: u32 = 2;"),
    );
    put(
        &class,
        "mine/double/private.rs",
        &checks("one", 1, "crate::answer::TWO"),
    );
    put(&class, "mine/double/privat.rs", "");
    let ran = class.run(&["handout", "week-1", "--exercises", "mine"]);
    for fault in ["privat.rs is not used", "its starter lacks"] {
        assert!(ran.stderr.contains(fault), "{}", ran.stderr);
    }
    assert!(!class.scratch.path().join("week-1").exists());
}
