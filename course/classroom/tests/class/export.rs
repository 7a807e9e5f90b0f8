//! The commands that the README and the chapters print work in a fresh copy of the repository, for
//! somebody with cargo settings of their own.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use lens::tools::steps::STEPS;
use tempfile::TempDir;
use test_server::Server;

use crate::{PACKAGE, run, write};

/// What the README calls "a server of yours".
const YOURS: &str = "localhost:8000";

struct Export {
    home: TempDir,
    root: PathBuf,
}

impl Export {
    fn new() -> Self {
        let checkout = Path::new(PACKAGE).join("../..");
        let home = TempDir::new().unwrap();
        let root = home.path().join("the course");
        let mut git = Command::new("git");
        git.args([
            "ls-files",
            "-z",
            "--cached",
            "--others",
            "--exclude-standard",
        ]);
        for file in run(git.current_dir(&checkout))
            .stdout
            .split_terminator('\0')
        {
            if let Ok(bytes) = fs::read(checkout.join(file)) {
                write(&root.join(file), bytes);
            }
        }
        Self { home, root }
    }

    fn command(&self, line: &str) -> Command {
        let mut words = line.split_whitespace();
        let mut command = Command::new(words.next().unwrap());
        command.args(words).current_dir(&self.root);
        for name in ["CARGO_TARGET_DIR", "RUSTFLAGS", "CARGO_ENCODED_RUSTFLAGS"] {
            command.env_remove(name);
        }
        command.stdin(Stdio::null());
        command
    }

    fn runs_a_draft(&self, line: &str) -> bool {
        let name = line.rsplit(' ').next().unwrap();
        let is_in = |folder| {
            let file = self.root.join(format!("{folder}/examples/{name}.rs"));
            fs::read_to_string(file).is_ok_and(|code| code.starts_with("//! A broken draft"))
        };
        STEPS.iter().any(|step| line.contains(step.draft))
            || is_in("course/beyond")
            || is_in("course/beyond/runtime")
    }

    /// The README, and the book's pages up to its first part that is not a chapter.
    fn pages(&self) -> Vec<String> {
        let read = |file: &str| fs::read_to_string(self.root.join(file)).unwrap();
        let summary = read("docs/SUMMARY.md");
        let (chapters, _) = summary.split_once("# Side by side").unwrap();
        let links = chapters.split("](").skip(1);
        let files = links.map(|link| format!("docs/{}", link.split(')').next().unwrap()));
        let readmes = STEPS.map(|step| format!("{}/README.md", step.name));
        let files = ["README.md".to_owned()]
            .into_iter()
            .chain(readmes)
            .chain(files);
        files.map(|file| read(&file)).collect()
    }
}

/// Those in code blocks, in backticks, and in the table that ends a chapter.
fn commands(page: &str) -> Vec<String> {
    let mut found = Vec::new();
    for (index, part) in page.split("```").enumerate() {
        match index % 2 {
            0 => found.extend(part.split('`').skip(1).step_by(2).map(str::to_owned)),
            _ => found.extend(part.lines().map(|line| {
                let line = line.split(" #").next().unwrap();
                line.split("  ").next().unwrap().to_owned()
            })),
        }
    }
    for table in page.split("{{#exercises ").skip(1) {
        found.push(format!(
            "cargo class start {}",
            table.split('}').next().unwrap()
        ));
    }
    found.retain(|line| {
        let is_ours = line.starts_with("cargo ") || line.starts_with("git diff ");
        let is_pattern = line.contains(|c: char| c.is_uppercase() || c == '…');
        // It needs a target, so by itself it is only the tool's name.
        let is_name = line == "cargo lens";
        // The first is what runs us, and the second would write outside the copy.
        let is_left_out = line.starts_with("cargo test") || line.starts_with("cargo install");
        is_ours && !is_pattern && !is_name && !is_left_out
    });
    found
}

/// The book and the chapter's server go on until they are stopped.
fn serves(export: &Export, line: &str, any_port: &str) {
    let mut book = export.command(&format!("{line} {any_port}"));
    let mut book = book.stdout(Stdio::piped()).spawn().unwrap();
    let mut said = BufReader::new(book.stdout.take().unwrap()).lines();
    let serving = said.any(|line| line.unwrap().contains("http://127.0.0.1:"));
    book.kill().unwrap();
    book.wait().unwrap();
    assert!(serving, "{line}");
}

#[test]
#[ignore = "needs git, and builds the whole course from nothing"]
fn every_printed_command_works_in_a_fresh_copy_with_settings_of_ones_own() {
    let export = Export::new();
    let about = run(&mut export.command("rustc -vV")).stdout;
    let host = about.lines().find_map(|line| line.strip_prefix("host: "));
    let settings = format!(
        "build.target = '{}'\n\
         build.rustflags = ['-D', 'unused_variables', '-C', 'overflow-checks=off']\n\
         profile.dev = {{ panic = 'abort', debug = 'line-tables-only' }}\n",
        host.unwrap()
    );
    write(&export.home.path().join(".cargo/config.toml"), settings);

    let server = Server::start().unwrap();
    let mut lines: Vec<_> = export
        .pages()
        .iter()
        .flat_map(|page| commands(page))
        .collect();
    lines.sort();
    lines.dedup();
    assert!(
        lines.contains(&"cargo class start v4".to_owned()),
        "{lines:?}"
    );
    let mut failures = String::new();
    for line in lines {
        let line = line.replace(YOURS, &format!("127.0.0.1:{}", server.port()));
        let line = line.replace("/page", "/");
        assert!(!line.contains("://"), "a test stays on loopback: {line}");
        // Any of them may be the first that a reader types.
        let _ = fs::remove_dir_all(export.root.join("work"));
        let any_port = match &line[..] {
            "cargo book" => Some("--port 0"),
            "cargo run -p beyond" => Some("-- 127.0.0.1:0"),
            _ => None,
        };
        if let Some(any_port) = any_port {
            serves(&export, &line, any_port);
            continue;
        }
        let ran = run(&mut export.command(&line));
        let fails = line.starts_with("git diff") || export.runs_a_draft(&line);
        let expected = match ran.code {
            // It has explained a hang.
            Some(124) => line.starts_with("cargo lens"),
            // With these settings, a task's panic is the end of the process.
            _ if line.ends_with("lost_panic") => ran.stderr.contains("panicked"),
            code => code == Some(fails.into()),
        };
        if !expected || ran.stderr.contains("could not compile") {
            failures += &format!("{line}: {:?}\n{}{}\n", ran.code, ran.stdout, ran.stderr);
        }
    }
    assert!(failures.is_empty(), "{failures}");

    // With those flags the first would not compile, and the second would not panic.
    let solution = run(&mut export.command("cargo class solution results")).stdout;
    for (slip, verdict) in [
        ("let unused = 1;", "pass"),
        ("address.len() - 99;", "panic"),
    ] {
        let answer = solution.replacen("let parts", &format!("{slip} let parts"), 1);
        write(&export.root.join("work/exercises/results.rs"), answer);
        let ran = run(&mut export.command("cargo class check results"));
        let said = ran.stdout + &ran.stderr;
        assert!(said.contains(&format!("results: {verdict}")), "{said}");
    }
}
