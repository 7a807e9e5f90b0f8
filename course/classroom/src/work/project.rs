//! The files that make a work folder a Cargo project, for the learner's editor and `cargo test`.

use std::path::Path;

use crate::files;

/// How a manifest of ours starts, in every release.
pub const MARK: &str = "# An ordinary Cargo project, for your editor.";

pub const MANIFEST: &str = r#"# An ordinary Cargo project, for your editor. `cargo class` does not build with this file.
[package]
name = "work"
edition = "2024"

[dependencies]
bytes = "1"
futures = "0.3"
pin-project-lite = "0.2"
tokio = { version = "1", features = ["full", "test-util"] }
tokio-util = { version = "0.7", features = ["full"] }
tracing = { version = "0.1", default-features = false, features = ["std"] }

[lints.rust]
unsafe_code = "forbid"

# Keeps this project out of any workspace around it.
[workspace]
"#;

/// Has cargo add the same to a manifest that the learner has edited, and keep the edits.
pub const ADD: [&str; 7] = [
    "add",
    "--quiet",
    "--offline",
    "futures",
    "tokio",
    "tokio-util",
    "--features=tokio/full,tokio/test-util,tokio-util/full",
];

pub const ALIAS: &str = r#"# Makes `cargo class` work from inside this folder too.
[alias]
class = "run --manifest-path ../Cargo.toml --package classroom --profile class --"
"#;

/// Settings that lead cargo to the checkout's vendored crates from anywhere, if it has some.
pub fn vendored(checkout: &Path) -> Option<String> {
    let settings = files::read(&checkout.join(".cargo/config.toml")).ok()?;
    let settings: toml::Table = toml::from_str(&settings).ok()?;
    let mut sources = settings.get("source")?.clone();
    for (_, source) in sources.as_table_mut()?.iter_mut() {
        if let Some(toml::Value::String(dir)) = source.get_mut("directory") {
            *dir = checkout.join(&dir).display().to_string();
        }
    }
    toml::to_string(&toml::Table::from_iter([("source".to_owned(), sources)])).ok()
}

/// The second line of each crate's root.
pub const ALLOW: &str = "
// The code around a `todo!()` is unused. `cargo class` reports these once that is gone.
#![allow(unused_variables, unused_mut, unused_imports, dead_code)]
";

/// The `main` of an exercise's crate. A glob import hides the names around it, but only with what
/// is there.
pub fn main(exercise: &str, module: &str) -> String {
    format!(
        r#"/// Runs the `pub fn main` in your file, if you have written one.
fn main() -> impl std::process::Termination {{
    fn main() {{
        println!("Try `cargo class run {exercise}`. Or write a `pub fn main` in your file, to run here.");
    }}
    {{
        use {module}::*;
        main()
    }}
}}
"#
    )
}

#[test]
fn vendored_crates_are_found_from_outside_the_checkout() {
    let checkout = tempfile::tempdir().unwrap();
    let (root, file) = (checkout.path(), checkout.path().join(".cargo/config.toml"));
    files::write(&file, "alias.class = 'run'").unwrap();
    assert_eq!(vendored(root), None);
    let printed = "source.crates-io.replace-with = 'v'\nsource.v.directory = 'vendor'";
    files::write(&file, printed).unwrap();
    let settings: toml::Table = toml::from_str(&vendored(root).unwrap()).unwrap();
    let sources = &settings["source"];
    assert_eq!(sources["crates-io"]["replace-with"].as_str(), Some("v"));
    assert_eq!(
        sources["v"]["directory"].as_str(),
        root.join("vendor").to_str()
    );
}
