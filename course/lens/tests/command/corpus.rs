//! Runs each program in `corpus/` under `cargo lens`, in both flavours of runtime.
//!
//! A program's folder is its diagnosis, and its comments say the rest:
//!
//! - `// waits` is on every line that the lens has to name, and `// waits: WORDS` also gives words
//!   for what that task waits for. It may name no other line, except those with `// may wait`.
//! - `// says: WORDS` gives words that have to be on stderr.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, thread};

use crate::{Outcome, Scratch};

const FLAVOURS: [&str; 2] = ["multi_thread", "current_thread"];
/// Most of the time goes into waiting.
const AT_ONCE: usize = 3;

fn corpus(folder: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("corpus")
        .join(folder);
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    files.map(|file| file.path()).collect()
}

fn check_all(folder: &str, least: usize, check: fn(&str, &str, &Outcome) -> Vec<String>) {
    let files = corpus(folder);
    assert!(files.len() >= least);
    let runs = Mutex::new(files.iter().flat_map(|file| FLAVOURS.map(|it| (file, it))));
    let next = || runs.lock().expect("it cannot panic").next();
    let work = || {
        let mut problems = Vec::new();
        while let Some((file, flavour)) = next() {
            let source = fs::read_to_string(file).expect("the corpus can be read");
            let attribute = format!("#[tokio::main(flavor = \"{flavour}\")]");
            let scratch = Scratch::with("case.rs", &source.replace("#[tokio::main]", &attribute));
            let mut lens = scratch.lens(&["case.rs"]);
            let outcome = match folder {
                "healthy" => scratch.finish(&mut lens),
                _ => scratch.interrupt_at(&mut lens, &format!("\n{folder}: ")),
            };
            let mut found = check(folder, &source, &outcome);
            let words = source.lines().filter_map(|it| it.strip_prefix("// says: "));
            let missing = words.filter(|words| !outcome.stderr.contains(words));
            found.extend(missing.map(|words| format!("{words:?} is not said")));
            if !found.is_empty() {
                let (file, stderr) = (file.display(), &outcome.stderr);
                problems.push(format!("{file}, {flavour}: {found:?}\n{stderr}"));
            }
        }
        problems
    };
    let problems = thread::scope(|scope| {
        let workers = [(); AT_ONCE].map(|()| scope.spawn(work));
        workers.map(|it| it.join().expect("it has passed")).concat()
    });
    assert!(problems.is_empty(), "{}", problems.join("\n"));
}

fn hang(diagnosis: &str, source: &str, outcome: &Outcome) -> Vec<String> {
    let mut problems = Vec::new();
    if outcome.json["diagnosis"] != diagnosis {
        problems.push(format!("it is called {}", outcome.json["diagnosis"]));
    }
    for (number, line) in (1..).zip(source.lines()) {
        let waits = outcome.waits_at(&format!("case.rs:{number}"));
        let is_right = match line.split_once("// waits") {
            Some((_, words)) => waits
                .iter()
                .any(|it| it.contains(words.trim_start_matches(": "))),
            None => waits.is_empty() || line.contains("// may wait"),
        };
        problems.extend((!is_right).then(|| format!("line {number} waits for {waits:?}")));
    }
    problems
}

fn healthy(_: &str, _: &str, outcome: &Outcome) -> Vec<String> {
    let accusations = ["lost-waker", "self-wakes", "never-yielded", "deadlock"];
    let accusations = accusations
        .into_iter()
        .filter(|it| outcome.stderr.contains(it));
    let mut problems = Vec::from_iter(accusations.map(String::from));
    if outcome.code != Some(0) || !outcome.json["diagnosis"].is_null() {
        problems.push(format!(
            "it ends with {:?} and {}",
            outcome.code, outcome.json
        ));
    }
    problems
}

#[test]
#[ignore = "builds and runs many programs"]
fn a_deadlock_is_named_with_its_lines() {
    check_all("deadlock", 15, hang);
}

#[test]
#[ignore = "builds and runs many programs"]
fn a_lost_waker_is_named_with_its_lines() {
    check_all("lost-waker", 4, hang);
}

#[test]
#[ignore = "builds and runs many programs"]
fn a_task_that_wakes_itself_is_named() {
    check_all("self-wakes", 3, hang);
}

#[test]
#[ignore = "builds and runs many programs"]
fn a_task_that_holds_its_thread_is_named() {
    check_all("never-yielded", 3, hang);
}

#[test]
#[ignore = "builds and runs many programs"]
fn a_wait_for_the_outside_is_no_accusation() {
    check_all("waiting", 4, hang);
}

#[test]
#[ignore = "builds and runs many programs"]
fn no_healthy_program_is_accused() {
    check_all("healthy", 10, healthy);
}
