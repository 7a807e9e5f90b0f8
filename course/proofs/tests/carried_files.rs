//! A diff between two steps should hold the lesson and nothing else. So each step lists the files
//! that its lesson touches, and every other file must be the previous step's, byte for byte.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::{fs, io};

fn sources(step: &str) -> io::Result<BTreeMap<String, Vec<u8>>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(root.join(step).join("src"))? {
        let entry = entry?;
        let name = entry.file_name().display().to_string();
        if let Some(module) = name.strip_suffix(".rs") {
            files.insert(module.to_string(), fs::read(entry.path())?);
        }
    }
    Ok(files)
}

/// `lesson` names the modules that `after` adds, changes or deletes, besides `lib` and `main`.
fn check(before: &str, after: &str, lesson: &str) -> io::Result<()> {
    let (old, new) = (sources(before)?, sources(after)?);
    let names = old.keys().chain(new.keys()).map(String::as_str);
    let touched: BTreeSet<_> = names
        .filter(|&name| old.get(name) != new.get(name))
        .collect();
    let listed: BTreeSet<_> = lesson.split_whitespace().chain(["lib", "main"]).collect();
    assert_eq!(
        touched, listed,
        "a fix belongs in every step that has the file; see `git diff --no-index {before}/src {after}/src`"
    );
    Ok(())
}

#[test]
fn v2_changes_only_its_lesson() -> io::Result<()> {
    check("v1-protocol", "v2-session", "client session")
}

#[test]
fn v3_changes_only_its_lesson() -> io::Result<()> {
    let lesson = "client session wait_for waiter";
    check("v2-session", "v3-waiter", lesson)
}

#[test]
fn v4_changes_only_its_lesson() -> io::Result<()> {
    let lesson = "client connection reader session shared state transport waiter";
    check("v3-waiter", "v4-reader", lesson)
}

#[test]
fn v5_changes_only_its_lesson() -> io::Result<()> {
    let lesson = "client connection protocol reader request session state streams tokio_io transport upload waiter writer";
    check("v4-reader", "v5-writer", lesson)
}

#[test]
fn v6_changes_only_its_lesson() -> io::Result<()> {
    let deleted = "client connection protocol reader shared state streams tokio_io transport wait_for waiter writer";
    check(
        "v5-writer",
        "v6-streams",
        &format!("response session upload {deleted}"),
    )
}
