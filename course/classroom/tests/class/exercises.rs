//! Tests the tests: every bundled starter, solution, wrong answer and demo.

use std::hint::spin_loop;
use std::process::Command;
use std::thread;

use crate::{Class, run, write};

#[test]
#[ignore = "builds hundreds of programs"]
fn every_answer_gets_its_verdict() {
    let said = Class::without_folder().ok(&["verify"]);
    assert!(said.contains("got the verdict they should"), "{said}");
}

#[test]
#[ignore = "builds hundreds of programs"]
fn every_mutant_of_a_solution_is_caught_or_equivalent() {
    Class::without_folder().ok(&["mutate"]);
}

#[test]
#[ignore = "keeps every core busy for minutes"]
fn every_answer_gets_its_verdict_on_a_loaded_machine() {
    thread::scope(|scope| {
        let verify = scope.spawn(|| Class::without_folder().run(&["verify"]));
        thread::scope(|load| {
            for _ in 0..3 * thread::available_parallelism().unwrap().get() {
                load.spawn(|| {
                    while !verify.is_finished() {
                        spin_loop();
                    }
                });
            }
        });
        let ran = verify.join().unwrap();
        assert_eq!(ran.code, Some(0), "{}{}", ran.stdout, ran.stderr);
    });
}

#[test]
#[ignore = "builds every exercise, and the work folder with its dependencies"]
fn the_work_folder_is_a_cargo_project_without_warnings_and_every_demo_runs() {
    let class = Class::new();
    let expect_clean = |tool: &str| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args([tool, "--quiet", "--offline", "--target-dir", "target"]);
        let ran = run(cargo.current_dir(&class.dir));
        assert_eq!((ran.code, ran.stderr.as_str()), (Some(0), ""));
    };
    // In some exercises, the compiler's error is the task.
    for name in class.names() {
        if !class.text(&name).contains("todo!") && class.check(&name).0 == "compile-error" {
            class.solve(&name);
        }
    }
    expect_clean("check");
    for name in class.names() {
        class.solve(&name);
        assert!(!class.ok(&["run", &name]).is_empty(), "{name}");
    }
    expect_clean("clippy");
    class.ok(&["check", "--all"]);
}

#[test]
#[ignore = "builds the work folder's dependencies"]
fn a_scratch_main_and_tests_run_in_the_work_folder() {
    let class = Class::new();
    write(
        &class.file("results"),
        class.text("results") + crate::compiling::SCRATCH,
    );
    for (tool, said) in [("run", "from a scratch main"), ("test", "1 passed")] {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args([tool, "--offline", "--bin=results", "--target-dir=target"]);
        let ran = run(cargo.current_dir(&class.dir));
        assert!(ran.stdout.contains(said), "{}{}", ran.stdout, ran.stderr);
    }
}
