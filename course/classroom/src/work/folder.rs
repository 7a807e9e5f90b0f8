//! The learner's work folder. docs/classroom.md has its format. Nothing here overwrites an edit.

use std::path::{self, Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};

use crate::content::catalog::Catalog;
use crate::content::exercise::Exercise;
use crate::files;

const FORMAT: &str = "1";
const STATE: &str = ".classroom";

const MANIFEST: &str = r#"# An ordinary Cargo project, for your editor. `cargo class` does not read this file.
[package]
name = "work"
edition = "2024"

[dependencies]
bytes = "1"
pin-project-lite = "0.2"
tokio = { version = "1", features = ["io-util", "macros", "net", "rt", "sync", "time"] }
tracing = { version = "0.1", default-features = false, features = ["std"] }

[lints.rust]
unsafe_code = "forbid"

# Keeps this project out of any workspace around it.
[workspace]
"#;

const ALIAS: &str = r#"# Makes `cargo class` work from inside this folder too.
[alias]
class = "run --quiet --manifest-path ../Cargo.toml --package classroom --profile class --"
"#;

pub struct Folder {
    pub dir: PathBuf,
}

impl Folder {
    /// The folder that `--dir` names, else the work folder that we are in, else work/.
    pub fn locate(dir: Option<&Path>) -> Result<Self> {
        let here = env::current_dir()?;
        let dir = match dir {
            Some(dir) => path::absolute(dir).context("--dir needs a folder")?,
            None if here.join(STATE).is_dir() => here,
            None => files::checkout().join("work"),
        };
        let folder = Self { dir };
        if let Some(format) = folder
            .recall("format")
            .filter(|format| format.trim() != FORMAT)
        {
            bail!(
                "{} has format {}, and this release reads format {FORMAT}. Run `git pull`.",
                files::shown(&folder.dir),
                files::printable(format.trim())
            );
        }
        Ok(folder)
    }

    pub fn exists(&self) -> bool {
        self.dir.join(STATE).is_dir() || self.dir.join("exercises").is_dir()
    }

    pub fn path_of(&self, exercise: &Exercise) -> PathBuf {
        self.dir.join(exercise.file())
    }

    /// Every fact is a small file of its own, so two commands at once cannot undo each other.
    pub fn recall(&self, fact: &str) -> Option<String> {
        files::read(&self.dir.join(STATE).join(fact)).ok()
    }

    pub fn remember(&self, fact: &str, value: &str) -> Result<()> {
        if self.recall(fact).as_deref() == Some(value) {
            return Ok(());
        }
        files::write(&self.dir.join(STATE).join(fact), value)
    }

    /// Writes what is missing and renews what is untouched. Returns how many exercises are new.
    pub fn init(&self, catalog: &Catalog) -> Result<usize> {
        let manifest = files::read(&self.dir.join("Cargo.toml")).ok();
        ensure!(
            self.dir.join(STATE).is_dir() || manifest.is_none_or(|text| text == MANIFEST),
            "{} holds another Cargo project; name a new folder with --dir",
            files::shown(&self.dir)
        );
        self.remember("format", FORMAT)?;
        self.provide("Cargo.toml", MANIFEST)?;
        self.provide(".gitignore", "/target/\n")?;
        if self.dir.parent() == Some(&files::checkout()) {
            self.provide(".cargo/config.toml", ALIAS)?;
        }
        // With the checkout's versions, the editor needs no download of its own.
        let lock = self.dir.join("Cargo.lock");
        if !lock.exists() {
            files::write(&lock, files::read(&files::checkout().join("Cargo.lock"))?)?;
        }

        let mut new = 0;
        for exercise in &catalog.exercises {
            let (name, file) = (&exercise.name, exercise.file());
            new += usize::from(!self.path_of(exercise).exists());
            self.provide(&file, &exercise.starter()?)?;
            let main =
                format!("fn main() {{\n    println!(\"Try: cargo class run {name}\");\n}}\n");
            for (module, text) in exercise.surroundings(&format!("../../../{file}"), &main)? {
                self.provide(&format!("src/bin/{name}/{module}"), &text)?;
            }
        }
        Ok(new)
    }

    /// Writes a file, unless the learner has changed it since we last wrote it.
    fn provide(&self, file: &str, text: &str) -> Result<()> {
        let (path, record) = (self.dir.join(file), format!("written/{file}.txt"));
        let present = files::read(&path).ok();
        if present.as_deref() != Some(text) {
            let untouched = present.is_some() && present == self.recall(&record);
            if path.symlink_metadata().is_ok() && !untouched {
                return Ok(());
            }
            files::write(&path, text)?;
        }
        self.remember(&record, text)
    }

    /// Puts the starter back. Returns where the learner's version went, if it differed.
    pub fn reset(&self, exercise: &Exercise) -> Result<Option<PathBuf>> {
        let (path, starter) = (self.path_of(exercise), exercise.starter()?);
        let mut backup = None;
        if path.exists() && files::read(&path).ok().as_ref() != Some(&starter) {
            let numbered = |n| self.dir.join(format!("backups/{}.{n}.rs", exercise.name));
            let free = (1..u32::MAX).map(numbered).find(|path| !path.exists());
            let free = free.context("there are too many backups")?;
            files::write(&free, fs::read(&path)?)?;
            backup = Some(free);
        }
        files::write(&path, &starter)?;
        self.provide(&exercise.file(), &starter)?;
        Ok(backup)
    }
}
