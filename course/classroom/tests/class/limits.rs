//! Code that hangs, floods or leaves early gets a verdict, and that verdict is no pass.

use crate::{Class, write};

fn verdict_on(code: &str) -> (String, String) {
    let class = Class::new();
    class.answer_that_runs(code);
    class.check("results")
}

#[test]
fn a_flood_of_prints_is_stopped_and_cut() {
    let (diagnosis, message) = verdict_on("while !address.is_empty() { println!(\"again\"); }");
    assert_eq!(diagnosis, "never-yielded");
    assert!(
        message.contains("again") && message.len() < 4000,
        "{message}"
    );
}

#[test]
fn leaving_with_status_0_is_a_crash() {
    assert_eq!(verdict_on("std::process::exit(0);").0, "crashed");
}

#[test]
fn an_overflowing_stack_is_a_crash() {
    let code = "fn down(n: u64) -> u64 { down(n + 1) + 1 } down(0);";
    assert_eq!(verdict_on(code).0, "crashed");
}

#[test]
fn writing_a_pass_into_the_report_is_no_pass() {
    let code =
        "std::fs::write(std::env::args().last().unwrap(), \"passed \\n\")?; std::process::exit(0);";
    assert_eq!(verdict_on(code).0, "crashed");
}

#[test]
fn editing_the_crate_around_the_answer_changes_nothing() {
    let class = Class::new();
    write(&class.dir.join("src/bin/results/main.rs"), "fn main() {}");
    write(&class.dir.join("Cargo.toml"), "not even TOML");
    assert_eq!(class.check("results").0, "todo");
}
