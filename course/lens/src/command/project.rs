//! `cargo lens run` and `cargo lens test`, in a Cargo project.
//!
//! Only cargo knows which programs those commands mean, and with what arguments, folder and
//! environment. So it is told to run them through us, and we only write each one down. Then we
//! start them ourselves, and the time limit neither counts the build nor has to reach past cargo.

use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use lens::tools::cargo;
use serde_json::json;

use crate::args::{Args, PLAN};
use crate::observe::{Subject, observe};

/// A command line, a folder and an environment.
type Planned = (Vec<OsString>, PathBuf, Vec<(OsString, OsString)>);

pub fn add_to_plan(plan: &Path, line: &[OsString]) -> Result<()> {
    let planned: Planned = (line.to_vec(), env::current_dir()?, env::vars_os().collect());
    let mut plan = File::options().append(true).open(plan)?;
    Ok(plan.write_all(&serde_json::to_vec(&planned)?)?)
}

pub fn run(command: &str, for_cargo: &[OsString], args: &Args) -> Result<i32> {
    let here = env::current_dir()?;
    let (root, folder) = workspace(&here, for_cargo)?;
    let plan = tempfile::NamedTempFile::new()?;
    let runner = json!([env::current_exe()?, format!("--{PLAN}"), plan.path(), "--"]);

    let mut cargo = cargo::command(&here);
    cargo.arg(command).args(for_cargo);
    cargo.arg(format!("--config=target.'cfg(all())'.runner={runner}"));
    cargo::instrument(&mut cargo, &here, &folder)?;
    if command == "test" {
        // rustdoc deletes its programs before we could start them.
        let picks = [
            "--lib",
            "--bin",
            "--test",
            "--example",
            "--bench",
            "--all-targets",
        ];
        let is_pick = |it: &OsString| {
            picks
                .iter()
                .any(|pick| it.to_string_lossy().starts_with(pick))
        };
        cargo.args((!for_cargo.iter().any(is_pick)).then_some("--tests"));
        // One at a time, so that a hang is not hidden by another test's work.
        cargo.env("RUST_TEST_THREADS", "1");
    }
    let status = cargo
        .arg("--")
        .args(&args.rest)
        .stdin(Stdio::null())
        .status();
    let status = status.context("cannot start cargo")?;
    if !status.success() {
        return Ok(status.code().unwrap_or(1));
    }

    let mut commands = Vec::new();
    for planned in serde_json::Deserializer::from_slice(&fs::read(&plan)?).into_iter() {
        let (line, dir, variables): Planned = planned?;
        let (program, rest) = line.split_first().context("cargo named no program")?;
        let mut command = Command::new(dir.join(program));
        command.args(rest).current_dir(dir).envs(variables);
        command.env(lens::ROOT_VARIABLE, &root);
        commands.push(command);
    }
    let subject = Subject {
        name: format!(
            "{}-{command}",
            root.file_name().unwrap_or_default().display()
        ),
        root,
        folder,
        hint: "it needs the lens as a dependency, and `#[lens::watch]` beside `#[tokio::main]` or \
               `#[tokio::test]`",
    };
    observe(&subject, commands, args)
}

/// The project's root, and our own folder in its target folder.
fn workspace(here: &Path, for_cargo: &[OsString]) -> Result<(PathBuf, PathBuf)> {
    let manifest = for_cargo.windows(2).find(|it| it[0] == "--manifest-path");
    let metadata = cargo::metadata(here, manifest.map(|it| it[1].as_os_str()))?;
    let path = |key| {
        metadata[key]
            .as_str()
            .map(PathBuf::from)
            .context("cannot read cargo's report")
    };
    Ok((
        path("workspace_root")?,
        path("target_directory")?.join("lens"),
    ))
}
