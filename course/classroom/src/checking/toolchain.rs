//! What the checker takes from a user's cargo settings: the compiler, the target and how to link.
//!
//! It takes nothing else, since `-D warnings` or `-C overflow-checks=off` would change verdicts.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use lens::tools::cargo::{self, Built};

use crate::files;

/// The options after `-C` or `-Z` that linking can depend on, by how they start.
const FOR_LINKING: [&str; 8] = [
    "dlltool",
    "link-arg",
    "link-self-contained",
    "linker=",
    "linker-features",
    "linker-flavor",
    "target-feature",
    "unstable-options",
];

/// These take the place of whatever a user has set for the dev profile.
const PROFILE: [&str; 7] = [
    "opt-level=0",
    "debug=false",
    "debug-assertions=true",
    "overflow-checks=true",
    "panic='unwind'",
    "lto=false",
    "incremental=false",
];

pub fn cargo() -> Command {
    cargo::command(&files::checkout())
}

/// Builds ../../kit in `dir`, as a `shared` library or as an ordinary one.
pub fn build_kit(dir: &Path, shared: bool) -> Result<Built> {
    let mut cargo = cargo();
    cargo.args(["rustc", "--package=classroom-kit", "--features=crates"]);
    cargo.arg("--target-dir").arg(dir).args(target());
    cargo.args(PROFILE.map(|setting| format!("--config=profile.dev.{setting}")));
    let mut flags = link_flags();
    // With this, tokio tells the lens of every task.
    flags.push("--cfg=tokio_unstable".into());
    // The lens takes what is vendored for a library, and names none of its lines as the learner's.
    flags.push("--remap-path-prefix=course/classroom/probe=/vendor/probe".into());
    if shared {
        cargo.arg("--crate-type=dylib");
        // Or it would hold a copy of std.
        flags.push("-Cprefer-dynamic".into());
    }
    cargo::build(cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f")))
}

/// Asks rustc for one of its folders.
pub fn print(folder: &str) -> Result<PathBuf> {
    let mut rustc = Command::new(env!("BUILT_WITH_RUSTC"));
    rustc.args(["--print", folder]).args(target());
    rustc.current_dir(files::checkout());
    let output = rustc.output().context("cannot run rustc")?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "cannot run rustc: {complaint}");
    Ok(String::from_utf8(output.stdout)?.trim().into())
}

/// The argument that names the target, to cargo and to rustc alike, unless it is the default.
pub fn target() -> Option<String> {
    let target = env!("BUILT_WITH_TARGET");
    (!target.is_empty()).then(|| format!("--target={target}"))
}

pub fn link_flags() -> Vec<String> {
    let linker = env!("BUILT_WITH_LINKER");
    let linker = (!linker.is_empty()).then(|| format!("-Clinker={linker}"));
    let flags = for_linking(env!("BUILT_WITH_FLAGS").split('\x1f'));
    linker.into_iter().chain(flags).collect()
}

fn for_linking<'a>(mut flags: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut kept = Vec::new();
    while let Some(flag) = flags.next() {
        let mut flag = flag.replace("--codegen=", "-C").replace("--codegen", "-C");
        if ["-C", "-Z", "-L", "-l"].contains(&flag.as_str()) {
            flag += flags.next().unwrap_or_default();
        }
        let wanted = match flag.split_at_checked(2) {
            Some(("-L" | "-l", _)) => true,
            Some(("-C" | "-Z", option)) => {
                let option = option.replace('_', "-");
                FOR_LINKING.iter().any(|start| option.starts_with(start))
            }
            _ => false,
        };
        kept.extend(wanted.then_some(flag));
    }
    kept
}

#[test]
fn only_flags_for_linking_are_kept() {
    let flags = "-D warnings -C link-arg=-fuse-ld=mold -Cpanic=abort --cfg x --codegen linker=clang \
                 -L /opt/lib -Clinker-plugin-lto -C overflow-checks=off";
    let kept = ["-Clink-arg=-fuse-ld=mold", "-Clinker=clang", "-L/opt/lib"];
    assert_eq!(for_linking(flags.split(' ')), kept);
}
