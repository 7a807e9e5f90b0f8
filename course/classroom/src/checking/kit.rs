//! What every answer is linked against: the probe, tokio and the other crates that it may use.
//!
//! Cargo builds them once, in a folder of their own. From then on the checker calls rustc itself,
//! which is quicker, waits for no editor's build lock, and reads no manifest of a learner's.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{self, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use crate::checking::toolchain;
use crate::files;

/// The crates that an answer may use. ../../kit/Cargo.toml has their features.
pub const CRATES: [&str; 6] = [
    "tokio",
    "tokio_util",
    "futures",
    "bytes",
    "pin_project_lite",
    "tracing",
];

const CAN_SHARE: bool = cfg!(all(target_os = "linux", not(target_feature = "crt-static")));

#[derive(Serialize, Deserialize)]
pub struct Kit {
    dir: PathBuf,
    pub sysroot: PathBuf,
    /// The folders of all compiled crates. With a target, macros have one of their own.
    pub deps: BTreeSet<PathBuf>,
    libraries: BTreeMap<String, PathBuf>,
    /// Where programs find std and the kit when they run. Empty if those are linked into them.
    pub shared_from: Vec<PathBuf>,
    /// The files and folders of the checkout that it was built from.
    sources: BTreeSet<PathBuf>,
    stamp: u64,
}

impl Kit {
    /// Builds the kit, unless it is up to date.
    pub fn get() -> Result<Self> {
        let target = env::var_os("CARGO_TARGET_DIR").filter(|dir| !dir.is_empty());
        let target = target.map_or(files::checkout().join("target"), PathBuf::from);
        let dir = path::absolute(target)?.join("class-kit");
        let record = dir.join("kit.json");
        let known = files::read(&record).ok();
        let known = known.and_then(|text| serde_json::from_str::<Self>(&text).ok());
        if let Some(kit) = known
            && (kit.stamp, &kit.dir) == (kit.stamp_now()?, &dir)
        {
            return Ok(kit);
        }
        let kit = Self::build(dir)?;
        files::write(&record, serde_json::to_string(&kit)?)?;
        Ok(kit)
    }

    fn build(dir: PathBuf) -> Result<Self> {
        eprintln!("Building tokio and the checker's probes, once for all exercises.");
        let shared = CAN_SHARE.then(|| toolchain::build_kit(&dir, true));
        let built = match shared.transpose()?.filter(|built| built.success) {
            Some(built) => built,
            None => toolchain::build_kit(&dir, false)?,
        };
        ensure!(
            built.success,
            "{}the checker could not be built. With a network, run `cargo class prepare`; \
             `git status` shows whether course/ or test-server was changed.",
            built.errors.concat()
        );
        let mut kit = Self {
            dir,
            sysroot: toolchain::print("sysroot")?,
            deps: built.search_path,
            libraries: built.libraries.into_iter().collect(),
            sources: built.sources,
            shared_from: Vec::new(),
            stamp: 0,
        };
        if CAN_SHARE {
            kit.try_sharing()?;
        }
        kit.stamp = kit.stamp_now()?;
        Ok(kit)
    }

    /// Links against the kit as a shared library from here on, if such a program runs.
    fn try_sharing(&mut self) -> Result<()> {
        let folder = self.libraries.get("kit").and_then(|file| file.parent());
        let std = toolchain::print("target-libdir")?;
        self.shared_from = folder.map(PathBuf::from).into_iter().chain([std]).collect();

        let scratch = self.scratch()?;
        files::write(
            &scratch.path().join("main.rs"),
            "use probe as _; fn main() {}",
        )?;
        let works = |command: &mut Command| {
            let output = command.current_dir(scratch.path()).output();
            output.is_ok_and(|output| output.status.success())
        };
        let line = self.rustc();
        let mut rustc = Command::new(&line[0]);
        rustc.args(&line[1..]).args(toolchain::link_flags());
        if !works(rustc.arg("main.rs")) || !works(&mut Command::new(scratch.path().join("answer")))
        {
            self.shared_from.clear();
        }
        Ok(())
    }

    /// This program counts as a source, because cargo rebuilds it when the toolchain or its
    /// settings change.
    fn stamp_now(&self) -> Result<u64> {
        let mut paths = vec![env::current_exe()?, files::checkout().join("Cargo.lock")];
        paths.extend(self.sources.iter().flat_map(|path| files::tree(path)));
        paths.extend(self.libraries.values().cloned());
        let mut hasher = DefaultHasher::new();
        for path in paths {
            let modified = path.metadata().and_then(|file| file.modified());
            modified.ok().hash(&mut hasher);
        }
        Ok(hasher.finish())
    }

    /// rustc and the arguments that all answers share.
    pub fn rustc(&self) -> Vec<OsString> {
        let mut line = vec![self.sysroot.join("bin").join("rustc").into()];
        let flags = "--edition=2024 --crate-name=answer --error-format=json --forbid=unsafe_code";
        line.extend(flags.split(' ').map(OsString::from));
        // Less for the linker to write.
        line.push("-Cstrip=symbols".into());
        line.extend(toolchain::target().map(OsString::from));
        for dir in &self.deps {
            line.push(format!("-Ldependency={}", dir.display()).into());
        }
        line.extend(CRATES.iter().filter_map(|name| self.link_as(name, name)));
        if self.shared_from.is_empty() {
            line.extend(self.link_as("probe", "probe"));
        } else {
            line.extend(self.link_as("kit", "probe"));
            line.push("-Cprefer-dynamic".into());
        }
        for dir in &self.shared_from {
            line.push("-Clink-arg=-Xlinker".into());
            line.push(format!("-Clink-arg=-rpath={}", dir.display()).into());
        }
        line
    }

    /// The argument that gives the code a library of the kit's under `name`.
    pub fn link_as(&self, library: &str, name: &str) -> Option<OsString> {
        let file = self.libraries.get(library)?;
        Some(format!("--extern={name}={}", file.display()).into())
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
