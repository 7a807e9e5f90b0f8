//! The work folder remembers where the learner is, and loses nothing.

use std::fs;

use crate::{Class, write};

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
fn a_folder_of_format_1_opens_whole() {
    let class = Class::without_folder();
    let answer = &class.ok(&["solution", "read-some"])[..];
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
        write(&class.dir.join("exercises/theirs.rs"), "");
        for command in [
            "init",
            "skip",
            "hint",
            "check",
            "list",
            "start v4",
            "reset moves",
            "pack me",
        ] {
            let ran = class.run(&Vec::from_iter(command.split(' ')));
            assert!(ran.stderr.contains(cause), "{command}: {}", ran.stderr);
            assert_eq!(crate::count_files(&class.dir), 2, "{command}");
        }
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
    assert!(class.ok(&["init"]).contains("line-protocol.rs"));
}

#[test]
fn hints_come_one_more_at_a_time() {
    let class = Class::new();
    let counts = [(); 4].map(|()| class.ok(&["hint", "waiter"]).matches("Hint ").count());
    assert_eq!(counts, [1, 2, 3, 3]);
}

#[test]
fn start_writes_the_folder_and_a_mistyped_dir_makes_none() {
    let class = Class::without_folder();
    assert_eq!(class.run(&["list"]).code, Some(2));
    assert!(!class.dir.exists());
    assert!(class.ok(&["start", "v4"]).contains("Next: "));
    assert!(class.file("results").exists());
}

#[test]
fn an_edited_manifest_keeps_its_edits_and_gains_the_crates() {
    let class = Class::new();
    // Builds the kit, which fetches the crates.
    class.check("results");
    let manifest = "# Mine\n[package]\nname = \"work\"\nedition = \"2024\"\n[dependencies]\n\
                    tokio = { version = \"1\", features = [\"rt\"] }\n[workspace]\n";
    write(&class.dir.join("Cargo.toml"), manifest);
    fs::remove_file(class.dir.join(".classroom/crates")).unwrap();
    class.ok(&["list"]);
    let manifest = fs::read_to_string(class.dir.join("Cargo.toml")).unwrap();
    for part in ["# Mine", "futures", "tokio-util", "test-util"] {
        assert!(manifest.contains(part), "{manifest}");
    }
}
