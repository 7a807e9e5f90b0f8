//! The pages' claims about Rust, put to the compiler.
//!
//! A `rust,run` block must compile and run. A `rust,compile_fail` block must fail on just the lines
//! that say `// error`, and for the reasons given there. rustdoc would accept any failure at all.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use serde_json::Value;

#[test]
fn every_sample_does_what_its_page_says() -> Result<()> {
    let libraries = libraries()?;
    let mut count = 0;
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs"))? {
        let page = entry?.path();
        if page.extension().is_some_and(|extension| extension == "md") {
            for (fails, code) in samples(&fs::read_to_string(&page)?) {
                let result = check(&code, fails, &libraries);
                result.with_context(|| format!("in {}:\n{code}", page.display()))?;
                count += 1;
            }
        }
    }
    assert!(count > 0);
    Ok(())
}

#[test]
fn a_sample_that_fails_in_another_way_is_caught() -> Result<()> {
    let moved = "let a = String::new();\ndrop(a);\ndrop(a);";
    check(&format!("{moved} // error[E0382]: gone"), true, &[])?;
    check(&format!("{moved} // error: use of moved"), true, &[])?;
    for (code, fails) in [
        (format!("{moved} // error[E0499]: gone"), true),
        (format!("{moved} // error: cannot borrow"), true),
        (format!("{moved}\n// error[E0382]: gone"), true),
        (moved.into(), true),
        (String::new(), true),
        (moved.into(), false),
        ("assert!(false);".into(), false),
    ] {
        assert!(check(&code, fails, &[]).is_err(), "{code}");
    }
    Ok(())
}

/// Each sample of a page, and whether it is meant not to compile.
fn samples(markdown: &str) -> Vec<(bool, String)> {
    let (mut found, mut events) = (Vec::new(), Parser::new(markdown));
    while let Some(event) = events.next() {
        if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) = event
            && let Some(kind @ ("run" | "compile_fail")) = info.strip_prefix("rust,")
        {
            let lines = events.by_ref().map_while(|event| match event {
                Event::Text(text) => Some(text.into_string()),
                _ => None,
            });
            found.push((kind == "compile_fail", lines.collect()));
        }
    }
    found
}

/// Builds the steps, and returns the flags that let a sample use them and what they depend on.
fn libraries() -> Result<Vec<String>> {
    let built = Command::new(env!("CARGO"))
        .args(["build", "--lib", "-p", "v[1-6]-*", "--message-format=json"])
        .output()?;
    let said = String::from_utf8_lossy(&built.stderr);
    ensure!(built.status.success(), "{said}");
    let mut flags = Vec::new();
    for message in serde_json::Deserializer::from_slice(&built.stdout).into_iter::<Value>() {
        let message = message?;
        if let Some(name) = message["target"]["name"].as_str()
            && let Some(file) = message["filenames"][0].as_str()
            && let Some(folder) = Path::new(file).parent()
            && file.ends_with(".rlib")
        {
            flags.push(format!("--extern={name}={file}"));
            flags.push(format!("-Ldependency={}", folder.display()));
        }
    }
    Ok(flags)
}

fn check(code: &str, fails: bool, libraries: &[String]) -> Result<()> {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    // On the sample's first line, so that the compiler's line numbers are the sample's.
    let source = match code.contains("fn main(") {
        true => code.to_owned(),
        false => format!("fn main() {{ {code}\n}}"),
    };
    fs::write(folder.path().join("sample.rs"), source)?;
    let compiled = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
        .args(["sample.rs", "--edition=2024", "--error-format=short"])
        .args(libraries)
        .current_dir(&folder)
        .output()?;
    let said = String::from_utf8_lossy(&compiled.stderr);
    ensure!(
        compiled.status.success() != fails,
        "rustc: {}\n{said}",
        compiled.status
    );
    if fails {
        ensure!(errors_are_as_marked(code, &said), "rustc says:\n{said}");
    } else {
        let ran = Command::new(folder.path().join("sample")).output()?;
        ensure!(
            ran.status.success(),
            "{}",
            String::from_utf8_lossy(&ran.stderr)
        );
    }
    Ok(())
}

/// `// error[E0382]: any words` names the error's code. `// error: words` quotes its message.
fn errors_are_as_marked(code: &str, said: &str) -> bool {
    let marks = Vec::from_iter(code.lines().zip(1..).filter_map(|(line, number)| {
        let (error_code, words) = line.split_once("// error")?.1.split_once(": ")?;
        let reason = if error_code.is_empty() {
            words
        } else {
            error_code
        };
        Some((format!("sample.rs:{number}:"), reason))
    }));
    let is_error = |line: &&str| line.starts_with("sample.rs:") && line.contains(": error");
    let errors = Vec::from_iter(said.lines().filter(is_error));
    let fits = |error: &str, (place, reason): &(String, &str)| {
        error.starts_with(place) && error.contains(reason)
    };
    !marks.is_empty()
        && marks
            .iter()
            .all(|mark| errors.iter().any(|error| fits(error, mark)))
        && errors
            .iter()
            .all(|error| marks.iter().any(|mark| fits(error, mark)))
}
