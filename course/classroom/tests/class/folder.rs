//! The work folder remembers where the learner is, and loses nothing.

use std::fs;
use std::path::Path;

use crate::{Class, PACKAGE, copy_tree, run, write};

#[test]
fn init_adds_what_is_missing_and_keeps_every_edit() {
    let class = Class::new();
    let starter = class.text("moves");
    write(&class.file("results"), "// mine");
    write(&class.file("waiter"), b"\xff not even text");
    fs::remove_file(class.file("moves")).unwrap();
    assert!(class.ok(&["init"]).contains("Wrote 1 exercise "));
    assert_eq!(class.text("results"), "// mine");
    assert_eq!(
        fs::read(class.file("waiter")).unwrap(),
        b"\xff not even text"
    );
    assert_eq!(class.text("moves"), starter);
}

#[test]
fn a_new_release_renews_only_untouched_starters() {
    let class = Class::new();
    let checkout = class.scratch.path().join("checkout");
    let package = checkout.join("course/classroom");
    // This checkout has no steps at all, which is as broken as a learner can leave them.
    for folder in ["exercises", "frozen"] {
        copy_tree(&Path::new(PACKAGE).join(folder), &package.join(folder));
    }
    for name in ["results", "moves"] {
        let path = package.join(format!("exercises/{name}/exercise.toml"));
        let manifest = fs::read_to_string(&path).unwrap();
        write(&path, manifest.replace("task = '''", "task = '''Clearer."));
    }
    let (edited, derived) = (class.text("moves") + "// mine", class.text("waiter"));
    write(&class.file("moves"), &edited);
    fs::remove_file(class.file("waiter")).unwrap();

    let mut init = class.command(&["init"]);
    let ran = run(init
        .env("CARGO_MANIFEST_DIR", package)
        .env("CARGO_PKG_NAME", "classroom"));
    assert_eq!(ran.code, Some(0), "{}", ran.stderr);
    assert!(class.text("results").contains("Clearer."));
    assert_eq!(class.text("moves"), edited);
    assert_eq!(class.text("waiter"), derived);
}

#[test]
fn a_folder_of_format_1_opens_whole() {
    let class = Class::without_folder();
    let answer = "// Passed in an earlier release.\n";
    for (file, text) in [
        ("exercises/read-some.rs", answer),
        (".classroom/format", "1"),
        (".classroom/passed/read-some", answer),
        (".classroom/skipped/read-exact", "1"),
        (".classroom/hints/peek", "1"),
        (".classroom/start", "v4"),
        (".classroom/core-first", "0"),
    ] {
        write(&class.dir.join(file), text);
    }
    assert!(class.ok(&["init"]).contains("peek.rs"));
    assert_eq!(class.text("read-some"), answer);
    assert!(class.ok(&["list"]).contains("1 of "));
    assert!(class.ok(&["hint"]).contains("Hint 2 of"));
}

#[test]
fn a_later_format_and_a_strangers_project_are_left_alone() {
    for (file, text, cause) in [
        (".classroom/format", "2", "has format 2"),
        ("Cargo.toml", "[package]", "another Cargo project"),
    ] {
        let class = Class::without_folder();
        write(&class.dir.join(file), text);
        assert!(class.run(&["init"]).stderr.contains(cause));
        assert_eq!(fs::read_dir(&class.dir).unwrap().count(), 1);
    }
}

#[test]
fn every_reset_keeps_a_backup() {
    let class = Class::new();
    let starter = class.text("waiter");
    for attempt in ["first", "second"] {
        write(&class.file("waiter"), attempt);
        class.ok(&["reset", "waiter"]);
    }
    let backup = |n| fs::read_to_string(class.dir.join(format!("backups/waiter.{n}.rs"))).unwrap();
    assert_eq!([backup(1), backup(2)], ["first", "second"]);
    assert_eq!(class.text("waiter"), starter);
}

#[test]
fn skip_and_start_are_remembered() {
    let class = Class::new();
    class.ok(&["skip", "results"]);
    assert!(class.ok(&["init"]).contains("moves.rs"));
    class.ok(&["start", "v4"]);
    assert!(class.ok(&["init"]).contains("read-some.rs"));
    class.ok(&["start", "warm-up", "--core"]);
    assert!(class.ok(&["init"]).contains("callbacks.rs"));
}

#[test]
fn hints_come_one_more_at_a_time() {
    let class = Class::new();
    let counts = [(); 4].map(|()| class.ok(&["hint", "waiter"]).matches("Hint ").count());
    assert_eq!(counts, [1, 2, 3, 3]);
}
