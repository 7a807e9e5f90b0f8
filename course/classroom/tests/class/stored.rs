//! What people stored under an earlier release still opens, and right answers still pass.
//!
//! stored/format-1.zip was made at commit 7c60d72. It holds a work folder with all 37 solutions
//! passed (less its Cargo.lock), its packed file, and three exercises as an instructor had them.

use std::fs::{self, File};
use std::path::Path;

use serde_json::Value;

use crate::{Class, PACKAGE, json_lines};

fn stored() -> Class {
    let mut class = Class::without_folder();
    let archive = File::open(Path::new(PACKAGE).join("tests/stored/format-1.zip")).unwrap();
    let mut archive = zip::ZipArchive::new(archive).unwrap();
    archive.extract(class.scratch.path()).unwrap();
    class.dir = class.scratch.path().join("work");
    class
}

fn assert_pass(names: &[String], results: &[Value]) {
    assert_eq!(names.len(), 37);
    for name in names {
        let result = results.iter().find(|result| result["name"] == *name);
        assert_eq!(result.unwrap()["passed"], true, "{result:?}");
    }
}

#[test]
fn an_answer_from_an_earlier_edition_of_a_step_passes_unchanged() {
    let class = stored();
    let before = class.text("drain");
    class.ok(&["init"]);
    assert_eq!(class.check("drain").0, "pass");
    assert_eq!(class.text("drain"), before);
    // The editor gets the edition that the answer fits, too.
    let transport = fs::read_to_string(class.dir.join("src/bin/drain/transport.rs"));
    assert!(transport.unwrap().contains("AbortOnDrop"));
}

#[test]
#[ignore = "builds 37 answers"]
fn a_work_folder_of_format_1_passes_check() {
    let class = stored();
    let names = class.names();
    let before: Vec<_> = names.iter().map(|name| class.text(name)).collect();
    class.ok(&["init"]);
    let checked = class.run(&["check", "--all", "--json"]);
    assert_pass(&names, &json_lines(&checked.stdout));
    assert!(names.iter().map(|name| class.text(name)).eq(before));
}

#[test]
#[ignore = "builds every solution and 37 answers"]
fn a_work_folder_and_a_packed_file_of_format_1_pass_grade() {
    let class = stored();
    let graded = class.ok(&["grade", "work", "handed-in", "--no-sandbox", "--json"]);
    let results = json_lines(&graded);
    let (folder, packed) = results.split_at(results.len() / 2);
    assert_eq!(packed[0]["student"], "student-01");
    assert_pass(&class.names(), folder);
    assert_pass(&class.names(), packed);
}

#[test]
#[ignore = "builds six answers"]
fn an_instructors_exercises_on_an_earlier_edition_still_work() {
    let class = stored();
    class.ok(&["init", "--exercises", "mine"]);
    for name in ["my-drain", "my-waiter", "my-read-line"] {
        assert_eq!(class.check(name).0, "todo");
        class.solve(name);
        assert_eq!(class.check(name).0, "pass");
    }
}
