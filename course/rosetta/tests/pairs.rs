//! Both sides of every pair print what its folder says, and `pairs.toml` agrees with the folders.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use assert_cmd::{Command, cargo::cargo_bin_cmd};
use serde::Deserialize;

const HANG_GUARD: Duration = Duration::from_secs(60);

// The book reads these same fields, so this is stricter than the binary needs to be.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Catalog {
    pair: Vec<Pair>,
    idiom: Vec<Idiom>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Pair {
    name: String,
    title: String,
    group: String,
    feature: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Idiom {
    python: String,
    rust: String,
    bites: String,
    pair: Option<String>,
}

fn catalog() -> Catalog {
    toml::from_str(include_str!("../pairs.toml")).expect("pairs.toml should parse")
}

fn pairs_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("pairs")
}

impl Pair {
    fn path(&self, file: &str) -> PathBuf {
        pairs_folder().join(&self.name).join(file)
    }

    fn read(&self, file: &str) -> Option<String> {
        fs::read_to_string(self.path(file)).ok()
    }

    /// Runs one side, compares its stdout with that side's file, and returns its stderr.
    fn check(&self, command: &mut Command, own_output: &str) -> String {
        let expected = self.read("output.txt").or(self.read(own_output));
        let run = command.timeout(HANG_GUARD).assert().success();
        let output = run.get_output();
        let printed = String::from_utf8_lossy(&output.stdout).replace("\r\n", "\n");
        assert_eq!(Some(printed), expected, "{}", self.name);
        String::from_utf8_lossy(&output.stderr).into_owned()
    }

    fn check_rust(&self) {
        let stderr = self.check(cargo_bin_cmd!("rosetta").arg(&self.name), "rust.txt");
        // A panic in a detached task would change neither stdout nor the exit code.
        assert!(!stderr.contains("panicked"), "{}: {stderr}", self.name);
    }
}

#[test]
fn rust_sides_print_their_output() {
    for pair in catalog().pair.iter().filter(|pair| pair.feature.is_none()) {
        pair.check_rust();
    }
}

#[test]
#[cfg(feature = "heavy")]
#[ignore = "belongs to the full run, which builds reqwest and SQLite"]
fn heavy_rust_sides_print_their_output() {
    for pair in catalog().pair.iter().filter(|pair| pair.feature.is_some()) {
        pair.check_rust();
    }
}

#[test]
#[ignore = "needs python3 (3.11 or later) with course/rosetta/requirements.txt installed"]
fn python_sides_print_their_output_and_no_warning() {
    let server = test_server::Server::start().unwrap();
    for pair in catalog().pair {
        if cfg!(windows) && pair.name == "choose-loop" {
            continue; // uvloop does not exist there.
        }
        let mut python = Command::new(if cfg!(windows) { "python" } else { "python3" });
        // Shows deprecations, unclosed resources and coroutines that were never awaited.
        python.args(["-W", "default"]).arg(pair.path("main.py"));
        python.arg(server.url("/")); // Only the HTTP pairs look at it.
        assert_eq!(pair.check(&mut python, "python.txt"), "", "{}", pair.name);
    }
}

#[test]
fn every_folder_is_listed_once() {
    let name = |entry: fs::DirEntry| entry.file_name().into_string().unwrap();
    let entries = fs::read_dir(pairs_folder()).unwrap().map(Result::unwrap);
    let mut folders: Vec<_> = (entries.map(name))
        .filter(|name| !name.starts_with('.'))
        .collect();
    let mut listed: Vec<_> = catalog().pair.into_iter().map(|pair| pair.name).collect();
    folders.sort();
    listed.sort();
    assert_eq!(listed, folders);
}

#[test]
fn each_group_stands_in_one_piece() {
    let pairs = catalog().pair;
    let groups: BTreeSet<_> = pairs.iter().map(|pair| &pair.group).collect();
    let runs = pairs.chunk_by(|a, b| a.group == b.group).count();
    assert_eq!(runs, groups.len());
}

#[test]
fn a_pair_has_one_output_or_two_that_differ() {
    for pair in catalog().pair {
        match ["output.txt", "python.txt", "rust.txt"].map(|file| pair.read(file)) {
            [Some(_), None, None] => {}
            [None, Some(python), Some(rust)] if python != rust => {}
            outputs => panic!("{}: {outputs:?}", pair.name),
        }
    }
}

#[test]
fn each_side_is_short_and_opens_with_what_bites() {
    for pair in catalog().pair {
        assert!(!pair.title.is_empty(), "{}", pair.name);
        for (file, opening) in [("main.py", "\"\"\""), ("main.rs", "//! ")] {
            let source = pair.read(file).unwrap();
            assert!(source.starts_with(opening), "{}/{file}", pair.name);
            let lines = source.lines().filter(|line| !line.is_empty()).count();
            assert!(lines <= 40, "{}/{file} has {lines} lines", pair.name);
        }
    }
}

#[test]
fn the_table_leads_to_every_pair_and_to_nothing_else() {
    let Catalog { pair, idiom } = catalog();
    for row in &idiom {
        let cells = [&row.python, &row.rust, &row.bites];
        assert!(cells.iter().all(|cell| !cell.is_empty()), "{cells:?}");
    }
    let linked: BTreeSet<_> = idiom.iter().filter_map(|row| row.pair.as_ref()).collect();
    assert_eq!(linked, pair.iter().map(|pair| &pair.name).collect());
}
