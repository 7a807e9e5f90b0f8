//! What happens when an exercise changes, by a `git pull` or in an instructor's hands.

use std::fs;

use crate::{Class, json_lines, write};

const MANIFEST: &str = "title = 'Double'\nstep = 'warm-up'\nminutes = 5\ntask = 'Mend it.'\n\
                        bug = 'wrong-result'\nstarter = [{ find = '2 * n', put = 'n + 1' }]";
const SOLUTION: &str = "pub fn double(n: u32) -> u32 {\n    2 * n\n}\n";
const CHECKS: &str = "probe::exercise! { checks: [it_doubles] }
    fn it_doubles() { probe::expect_eq(\"double\", crate::answer::double(2), 4) }";

/// A class with the exercise `double`, in the folder `mine`.
fn class() -> Class {
    let class = Class::without_folder();
    let dir = class.scratch.path().join("mine/double");
    write(&dir.join("exercise.toml"), MANIFEST);
    write(&dir.join("solution.rs"), SOLUTION);
    write(&dir.join("checks.rs"), CHECKS);
    class.ok(&["init", "--exercises", "mine"]);
    class
}

fn change(class: &Class, file: &str, find: &str, put: &str) {
    let path = class.scratch.path().join("mine/double").join(file);
    let text = fs::read_to_string(&path).unwrap();
    assert!(text.contains(find), "{text}");
    write(&path, text.replace(find, put));
}

fn is_done(class: &Class) -> bool {
    let list = class.ok(&["list"]);
    let line = list.lines().find(|line| line.contains(" double "));
    line.unwrap().contains("done")
}

#[test]
fn any_command_renews_a_starter_and_none_an_edit() {
    let class = class();
    change(&class, "exercise.toml", "Mend it.", "Clearer.");
    class.ok(&["list"]);
    assert!(class.text("double").contains("Clearer."));

    let edited = class.text("double") + "// mine";
    write(&class.file("double"), &edited);
    change(&class, "exercise.toml", "Clearer.", "Clearest.");
    class.ok(&["init"]);
    assert_eq!(class.text("double"), edited);
}

#[test]
fn a_pass_lasts_only_if_it_meets_the_new_checks() {
    let class = class();
    class.answer("double", "2 * n", "n * n");
    assert_eq!(class.check("double").0, "pass");
    change(&class, "checks.rs", "double(2), 4", "double(0), 0");
    assert!(is_done(&class));
    assert_eq!(class.run(&["list"]).stderr, "", "it was checked twice");
    change(&class, "checks.rs", "double(0), 0", "double(3), 6");
    assert!(!is_done(&class));
}

#[test]
fn an_old_starter_is_graded_as_not_attempted() {
    let class = class();
    let graded = |folder| {
        let grade = [
            "grade",
            folder,
            "--exercises=mine",
            "--only=double",
            "--no-sandbox",
            "--json",
        ];
        let results = json_lines(&class.ok(&grade));
        let result = results.iter().find(|result| result["name"] == "double");
        result.unwrap()["diagnosis"].clone()
    };
    let bare = class.scratch.path().join("bare/exercises/double.rs");
    write(&bare, class.text("double"));
    change(&class, "exercise.toml", "Double", "Twice as much");
    assert_eq!(graded("bare"), "todo");
    change(&class, "exercise.toml", "n + 1", "n + 3");
    assert_eq!(graded("Zoë's work"), "todo");
}

#[test]
fn a_fault_in_the_checks_is_status_2_and_no_verdict() {
    for fault in [
        "it_doubles() { typo();",
        "it_doubles() { None::<u8>.unwrap();",
    ] {
        let class = class();
        class.solve("double");
        change(&class, "checks.rs", "it_doubles() {", fault);
        let ran = class.run(&["check", "double"]);
        assert_eq!((ran.code, ran.stdout.as_str()), (Some(2), ""));
        assert!(ran.stderr.contains("checks.rs:2"), "{}", ran.stderr);
    }
}

#[test]
fn a_mutant_is_caught_or_listed() {
    let class = class();
    change(
        &class,
        "solution.rs",
        "2 * n",
        "if n < 1 { return 0; }\n2 * n + 0",
    );
    let mutate = || class.run(&["mutate", "double", "--exercises=mine"]);
    let ran = mutate();
    assert_eq!(ran.code, Some(1), "{}", ran.stderr);
    assert!(
        ran.stdout
            .contains("through: double: `<` to `<=` in `if n < 1"),
        "{}",
        ran.stdout
    );

    change(&class, "checks.rs", "double(2), 4", "double(1), 2");
    let listed = "}]\n[equivalent]
        'double: `+` to `-` in `2 * n + 0`' = 'it is zero'
        'double: drop `if n < 1 { return 0; }`' = 'twice 0 is 0'
        'double: drop `if n < 1 { return 0; }` (2)' = 'the same'";
    change(&class, "exercise.toml", "}]", listed);
    let ran = mutate();
    assert_eq!(ran.code, Some(0), "{}", ran.stdout);
    assert!(
        ran.stdout.contains("1 caught, 3 equivalent"),
        "{}",
        ran.stdout
    );
}

#[test]
fn a_starter_may_be_a_compile_error_of_a_named_kind() {
    let class = class();
    change(
        &class,
        "exercise.toml",
        "n + 1",
        "tokio::spawn(async { n + 1 }); n",
    );
    change(&class, "exercise.toml", "wrong-result", "borrow-in-spawn");
    class.ok(&["verify", "double", "--exercises=mine"]);
}
