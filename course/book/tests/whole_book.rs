//! The book of this checkout, and of a copy that a learner has been at.
#![cfg(test)]

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

use regex::Regex;
use walkdir::WalkDir;

/// A checkout, for one test at a time: each of them has cargo replace the steps' binaries.
struct Checkout {
    root: PathBuf,
    _turn: MutexGuard<'static, ()>,
}

impl Checkout {
    fn real() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
        Self {
            root,
            _turn: TURN.lock().unwrap_or_else(PoisonError::into_inner),
        }
    }

    /// A copy to break. Its `target` stays from test to test.
    fn copy() -> Self {
        let Self { root: real, _turn } = Self::real();
        let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("élève's course");
        let is_source = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_string_lossy();
            entry.depth() != 1 || !(name.starts_with('.') || name == "target" || name == "work")
        };
        for entry in WalkDir::new(&real)
            .into_iter()
            .filter_entry(is_source)
            .flatten()
        {
            let copy = root.join(entry.path().strip_prefix(&real).unwrap());
            if entry.file_type().is_dir() {
                fs::create_dir_all(copy).unwrap();
            } else if fs::read(&copy).ok() != fs::read(entry.path()).ok() {
                fs::write(copy, fs::read(entry.path()).unwrap()).unwrap();
            }
        }
        Self { root, _turn }
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap()
    }

    fn edit(&self, path: &str, from: &str, to: &str) {
        let text = self.read(path);
        assert!(text.contains(from), "{path} no longer has {from}");
        fs::write(self.root.join(path), text.replace(from, to)).unwrap();
    }

    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_book"));
        command.args(args.split(' ')).current_dir(&self.root);
        command.env("CARGO_TARGET_DIR", self.root.join("target"));
        command
    }

    /// Runs `cargo book`, expecting `code`, and returns its stderr.
    fn book(&self, args: &str, code: i32) -> String {
        let output = self.command(args).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr).into_owned();
        assert_eq!(output.status.code(), Some(code), "{said}");
        said
    }

    /// Returns the server and its address.
    fn serve(&self) -> (Serving, String) {
        let mut server = Serving(
            self.command("--port 0")
                .stdout(Stdio::piped())
                .spawn()
                .unwrap(),
        );
        let mut line = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap())
            .read_line(&mut line)
            .unwrap();
        let address = line.split('/').nth(2).unwrap().to_owned();
        assert!(address.starts_with("127.0.0.1:"), "{line}");
        (server, address)
    }
}

struct Serving(Child);

impl Drop for Serving {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

fn get(address: &str, path: &str) -> String {
    let mut socket = TcpStream::connect(address).unwrap();
    write!(socket, "GET {path} HTTP/1.0\r\n\r\n").unwrap();
    let mut response = String::new();
    socket.read_to_string(&mut response).unwrap();
    response
}

#[test]
#[ignore = "builds and runs every step"]
fn every_listing_run_and_link_is_sound() {
    Checkout::real().book("check", 0);
}

#[test]
#[ignore = "builds and runs every draft"]
fn every_drafts_timeline_marks_its_bug() {
    let checkout = Checkout::real();
    for (run, mark) in [
        ("no_run_forever", ">never ran<"),
        ("early_stop", ">cut off<"),
        ("lost_wakeup", ">no waker kept<"),
        ("single_read", "0 of 13 body bytes"),
        ("no_drain", ">the queue only grows<"),
        ("cancelled_read", ">10 B lost<"),
        ("v4 --scenario reset", ">RESET<"),
    ] {
        checkout.book(&format!("timeline {run} --out target/marked.svg"), 0);
        let picture = checkout.read("target/marked.svg");
        assert!(picture.contains(mark) && !picture.contains('✓'), "{run}");
    }
}

#[test]
#[ignore = "builds and runs v3"]
fn the_picture_in_the_readme_is_of_todays_code() {
    let checkout = Checkout::real();
    checkout.book("timeline lost_wakeup v3 --out target/fresh.svg", 0);
    // The size of a request depends on the digits of the port.
    let labels = |path: &str| {
        let svg = checkout.read(path);
        let label = Regex::new(r">([^<\d]+)<").unwrap();
        let mut labels: Vec<_> = label.captures_iter(&svg).map(|l| l[1].to_owned()).collect();
        labels.dedup();
        labels
    };
    assert!(labels("docs/timeline.svg").contains(&"no waker kept".to_owned()));
    assert_eq!(labels("docs/timeline.svg"), labels("target/fresh.svg"));
}

#[test]
#[ignore = "builds a copy of the course"]
fn a_broken_step_fails_the_check_but_still_gets_its_book() {
    let copy = Checkout::copy();
    copy.edit("v4-reader/src/reader.rs", "fn read_to_end", "fn read_all");
    copy.edit("v4-reader/src/main.rs", "ClientSession::new", "Oops::new");
    copy.edit(
        "docs/primer.md",
        "(foundations.md)",
        "(foundations.md#gone)",
    );
    // As an editor on Windows might save it, which breaks nothing.
    copy.edit("v3-waiter/src/waiter.rs", "\n", "\r\n");
    copy.edit(
        "v3-waiter/src/waiter.rs",
        "//! A callback",
        "\u{feff}//! A callback",
    );

    let said = copy.book("check", 1);
    assert!(said.contains("it has no `Reader::read_to_end`"), "{said}");
    assert!(
        said.contains("dead link to foundations.html#gone"),
        "{said}"
    );

    copy.book("build", 0);
    let page = |name: &str| copy.read(&format!("target/book/{name}.html"));
    assert!(page("v4-reader").contains("class=\"marked\"") && page("v4-reader").contains("Oops"));
    assert!(page("v4-reader").contains("data-name=\"v3-waiter\""));
    assert!(!page("v3-waiter").contains("class=\"marked\""));
    assert!(page("compare-v2-v3").contains("Signal"));
}

#[test]
#[ignore = "builds a copy of the course"]
fn a_run_that_hangs_panics_or_floods_still_gets_its_timeline() {
    let copy = Checkout::copy();
    let record = |args: &str| {
        copy.book(&format!("timeline {args} --out target/mine.html"), 0);
        copy.read("target/mine.html")
    };

    let hung = record("v4 --scenario silent --timeout 2");
    assert!(hung.contains("still running after 2s") && hung.contains(">connection_made<"));

    let flood = record("v4 --scenario bytes/100000000 --timeout 120");
    assert!(flood.contains("events came before") && flood.contains("[cut at 4096 bytes"));

    let markup = r#"tracing::trace!(x = "<img>", "<img>"); panic!("</script><img>"); let chunk"#;
    copy.edit("v4-reader/src/main.rs", "let chunk", markup);
    let panicked = record("v4");
    assert!(panicked.contains("&lt;/script&gt;&lt;img&gt;") && !panicked.contains("<img"));

    let said = copy.book("timeline v4 --scenario splt", 1);
    assert!(said.contains("splt"), "{said}");
}

#[test]
#[ignore = "builds a copy of the course"]
fn the_fixes_that_the_chapters_name_mend_their_drafts() {
    let copy = Checkout::copy();
    copy.edit(
        "v4-reader/examples/single_read.rs",
        "read(4096)",
        "read_to_end()",
    );
    copy.edit(
        "v5-writer/examples/no_drain.rs",
        "yield_now().await",
        "writer.drain().await?",
    );
    let cancelled = "v6-streams/examples/cancelled_read.rs";
    copy.edit(cancelled, "String::new()", "Vec::new()");
    copy.edit(cancelled, "read_line(&mut", r"read_until(b'\n', &mut");
    for draft in ["single_read", "no_drain", "cancelled_read"] {
        let said = copy.book(&format!("timeline {draft} --timeout 120"), 0);
        assert!(said.contains("✓ exit status 0"), "{said}");
    }
    copy.book("build", 0);
    let chapter = copy.read("target/book/v4-reader.html");
    assert!(chapter.contains("git restore v4-reader/examples/single_read.rs"));
    assert!(!chapter.contains("class=\"marked\""));
}

#[test]
#[ignore = "builds a copy of the course"]
fn the_server_follows_an_edit_and_serves_only_the_book() {
    let copy = Checkout::copy();
    let (_server, address) = copy.serve();
    // These clients never finish, and must hold up nobody.
    let _slow = [
        "GET / HT",
        "POST / HTTP/1.1\r\nContent-Length: 99999\r\n\r\n",
    ]
    .map(|start| {
        let mut socket = TcpStream::connect(&address).unwrap();
        socket.write_all(start.as_bytes()).unwrap();
        socket
    });
    assert!(get(&address, "/../../Cargo.toml").starts_with("HTTP/1.1 404"));
    assert!(!get(&address, "/v3-waiter.html").contains("Swap the waker"));
    copy.edit(
        "v3-waiter/src/waiter.rs",
        "Replace the waker",
        "Swap the waker",
    );
    assert!(get(&address, "/v3-waiter.html").contains("Swap the waker"));
}

fn browse(browser: &str) {
    let checkout = Checkout::real();
    let scratch = tempfile::tempdir().unwrap();
    let (site, timeline) = (scratch.path().join("site"), scratch.path().join("own.html"));
    for (args, out) in [("build --out", &site), ("timeline v4 --out", &timeline)] {
        let output = checkout.command(args).arg(out).output().unwrap();
        assert!(output.status.success());
    }
    let (_server, address) = checkout.serve();
    let mut python = Command::new("python3");
    python
        .arg("-B")
        .arg(checkout.root.join("course/book/tests/browser/main.py"));
    python
        .args([browser, &format!("http://{address}/")])
        .args([site, timeline]);
    let output = python.output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
}

#[test]
#[ignore = "needs Chromium, and Python with course/book/requirements.txt"]
fn the_book_works_in_chromium() {
    browse("chromium");
}

#[test]
#[ignore = "needs Firefox, and Python with course/book/requirements.txt"]
fn the_book_works_in_firefox() {
    browse("firefox");
}
