//! What every answer is linked against: the probe, tokio and the other crates that it may use.
//!
//! Cargo builds them once, in a folder of their own. From then on the checker calls rustc itself,
//! which is quicker, waits for no editor's build lock, and reads no manifest of a learner's.

use std::ffi::OsString;
use std::path::{self, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tempfile::TempDir;

use crate::files;

const CRATES: [&str; 5] = ["probe", "bytes", "pin_project_lite", "tokio", "tracing"];

#[derive(Serialize, Deserialize)]
pub struct Kit {
    dir: PathBuf,
    pub sysroot: PathBuf,
    /// The folder of all compiled crates.
    pub deps: PathBuf,
    crates: Vec<(String, PathBuf)>,
    /// When the kit's sources last changed.
    stamp: SystemTime,
}

pub fn cargo() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(files::checkout());
    cargo
}

impl Kit {
    /// Builds the kit, unless it is up to date.
    pub fn get() -> Result<Self> {
        let target = env::var_os("CARGO_TARGET_DIR").filter(|dir| !dir.is_empty());
        let target = target.map_or(files::checkout().join("target"), PathBuf::from);
        let dir = path::absolute(target)?.join("class-kit");
        let (record, stamp) = (dir.join("kit.json"), stamp()?);
        let known = files::read(&record).ok();
        let known = known.and_then(|text| serde_json::from_str::<Self>(&text).ok());
        if let Some(kit) = known
            && (kit.stamp, &kit.dir) == (stamp, &dir)
            && kit.crates.iter().all(|(_, file)| file.exists())
        {
            return Ok(kit);
        }
        let kit = Self::build(dir, stamp)?;
        files::write(&record, serde_json::to_string(&kit)?)?;
        Ok(kit)
    }

    fn build(dir: PathBuf, stamp: SystemTime) -> Result<Self> {
        if !dir.exists() {
            eprintln!("Building tokio and the checker's probes. This happens once.");
        }
        let messages = output_of(
            cargo()
                .args(["build", "--quiet", "--package", "classroom-probe"])
                .args(["--message-format=json-render-diagnostics", "--target-dir"])
                .arg(&dir)
                .env("CARGO_PROFILE_DEV_DEBUG", "false")
                .env("CARGO_INCREMENTAL", "0"),
        )?;
        let mut crates = Vec::new();
        for line in messages.lines() {
            let message: Value = serde_json::from_str(line)?;
            if let Some(name) = message["target"]["name"].as_str()
                && let Some(file) = message["filenames"].as_array().and_then(|all| all.last())
                && let Some(file) = file.as_str().filter(|_| CRATES.contains(&name))
            {
                crates.push((name.to_owned(), PathBuf::from(file).with_extension("rlib")));
            }
        }
        let deps = crates.first().and_then(|(_, file)| file.parent());
        let deps = deps.context("cargo built no library")?.to_owned();
        let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
        let sysroot = output_of(rustc.arg("--print=sysroot").current_dir(files::checkout()))?;
        Ok(Self {
            dir,
            sysroot: sysroot.trim().into(),
            deps,
            crates,
            stamp,
        })
    }

    /// rustc and the arguments that all answers share.
    pub fn rustc(&self) -> Vec<OsString> {
        let mut line = vec![self.sysroot.join("bin").join("rustc").into()];
        let flags = "--edition=2024 --crate-name=answer --error-format=json --forbid=unsafe_code";
        line.extend(flags.split(' ').map(OsString::from));
        // Less for the linker to write.
        line.push("-Cstrip=symbols".into());
        line.push(format!("-Ldependency={}", self.deps.display()).into());
        for (name, file) in &self.crates {
            line.push(format!("--extern={name}={}", file.display()).into());
        }
        line
    }

    /// Where rustc keeps what it can reuse when this exercise is saved again.
    pub fn cache(&self, exercise: &str) -> PathBuf {
        self.dir.join("cache").join(exercise)
    }

    /// Not in the system's temporary folder, which may forbid running programs.
    pub fn scratch(&self) -> Result<TempDir> {
        let parent = self.dir.join("scratch");
        fs::create_dir_all(&parent)?;
        Ok(TempDir::new_in(parent)?)
    }
}

/// This program counts as a source, because cargo rebuilds it when the toolchain changes.
fn stamp() -> Result<SystemTime> {
    let (probe, server) = (
        files::package().join("probe"),
        files::checkout().join("test-server"),
    );
    let mut sources = vec![env::current_exe()?, files::checkout().join("Cargo.lock")];
    for package in [probe, server] {
        sources.extend(files::list(&package.join("src"))?);
        sources.push(package.join("Cargo.toml"));
    }
    let times = sources
        .iter()
        .filter_map(|path| path.metadata().ok()?.modified().ok());
    times.max().context("files here have no modification time")
}

fn output_of(command: &mut Command) -> Result<String> {
    let program = command.get_program().to_string_lossy().into_owned();
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run {program}"))?;
    ensure!(
        output.status.success(),
        "the checker could not be built. With a network, run `cargo class prepare`; \
         `git status` shows whether course/classroom or test-server was changed."
    );
    Ok(String::from_utf8(output.stdout)?)
}
