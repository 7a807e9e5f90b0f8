//! How long a learner waits for the first run, beside a crate that holds nothing but tokio.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::measure::median;

const EMPTY_CRATE: &str = r#"
[package]
name = "empty"
edition = "2024"

[dependencies]
bytes = "1"
pin-project-lite = "0.2"
tokio = { version = "1", features = ["rt", "net", "io-util", "sync", "time"] }
"#;

pub fn measure(rounds: usize) -> Result<()> {
    // Outside the checkout, so that none of its settings apply to the empty crate.
    let scratch = tempfile::tempdir()?;
    let (empty, course) = (scratch.path(), Path::new(crate::WORKSPACE));
    fs::create_dir(empty.join("src"))?;
    fs::write(empty.join("src/main.rs"), "fn main() {}")?;
    fs::write(empty.join("Cargo.toml"), EMPTY_CRATE)?;
    fs::copy(course.join("Cargo.lock"), empty.join("Cargo.lock"))?;

    let build = |folder, package| {
        let target = tempfile::tempdir()?;
        let mut cargo = crate::cargo();
        cargo
            .current_dir(folder)
            .args(["build", "--quiet", "--offline", "-p", package]);
        crate::timed(cargo.arg("--target-dir").arg(target.path())).map(|(seconds, _)| seconds)
    };
    eprint!("build ");
    let (mut theirs, mut ours) = (Vec::new(), Vec::new());
    for _ in 0..rounds {
        theirs.push(build(empty, "empty")?);
        ours.push(build(course, "v4-reader")?);
        eprint!(".");
    }
    eprintln!();
    let (theirs, ours) = (median(theirs), median(ours));
    println!("cold build, wall time: empty crate {theirs:.2} s, v4-reader {ours:.2} s");
    let mark = if ours <= 2.0 * theirs { "" } else { " MISSED" };
    println!(
        "  target, at most 2.00 of the empty crate: {:.2}{mark}",
        ours / theirs
    );
    Ok(())
}
