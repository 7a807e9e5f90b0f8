//! The learner's work folder. docs/classroom.md has its format. Nothing here overwrites an edit.

use std::path::{self, Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};

use crate::checking::answer::{LARGEST_ANSWER, read_text};
use crate::checking::toolchain;
use crate::content::catalog::Catalog;
use crate::content::exercise::Exercise;
use crate::files;
use crate::work::project;

const FORMAT: &str = "1";
const STATE: &str = ".classroom";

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

    fn is_foreign(&self) -> bool {
        let manifest = self.dir.join("Cargo.toml");
        let ours = files::read(&manifest).is_ok_and(|text| text.starts_with(project::MARK));
        manifest.exists() && !ours && self.recall("format").is_none()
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
        files::write(&self.dir.join(STATE).join(fact), value)
    }

    /// Writes what is missing and renews what is untouched. Returns how many exercises are new.
    pub fn init(&self, catalog: &Catalog) -> Result<usize> {
        ensure!(
            !self.is_foreign(),
            "{} holds another Cargo project; name a new folder with --dir",
            files::shown(&self.dir)
        );
        self.remember("format", FORMAT)?;
        self.provide("Cargo.toml", project::MANIFEST)?;
        self.provide(".gitignore", "/target/\n")?;
        if self.dir.parent() == Some(&files::checkout()) {
            self.provide(".cargo/config.toml", project::ALIAS)?;
        } else if let Some(settings) = project::vendored(&files::checkout()) {
            self.provide(".cargo/config.toml", &settings)?;
        }
        // With the checkout's versions, the editor needs no download of its own.
        let lock = self.dir.join("Cargo.lock");
        if !lock.exists() {
            files::write(&lock, files::read(&files::checkout().join("Cargo.lock"))?)?;
        }
        self.complete_manifest()?;

        let mut new = 0;
        for exercise in &catalog.exercises {
            let (name, file) = (&exercise.name, exercise.file());
            new += usize::from(!self.path_of(exercise).exists());
            self.provide(&file, &exercise.starter()?)?;
            let main = project::main(name, exercise.part.as_deref().unwrap_or("answer"));
            let answer = files::read(&self.path_of(exercise)).unwrap_or_default();
            let path = format!("../../../{file}");
            for (module, text) in exercise.surroundings(&answer, &path, &main)? {
                let text = match module.as_str() {
                    "main.rs" => text.replacen('\n', project::ALLOW, 1),
                    _ => text,
                };
                self.provide(&format!("src/bin/{name}/{module}"), &text)?;
            }
        }
        Ok(new)
    }

    /// An edited manifest cannot be renewed, so it is given the crates that it may lack, once.
    fn complete_manifest(&self) -> Result<()> {
        let wanted = project::ADD.join(" ");
        if self.recall("crates").as_ref() == Some(&wanted) {
            return Ok(());
        }
        let manifest = self.dir.join("Cargo.toml");
        let mut add = toolchain::cargo();
        add.args(project::ADD).arg("--manifest-path").arg(&manifest);
        let renewed = files::read(&manifest).is_ok_and(|text| text == project::MANIFEST);
        // If the manifest is broken or the crates are not fetched yet, the next command tries again.
        if renewed || add.output().is_ok_and(|output| output.status.success()) {
            self.remember("crates", &wanted)?;
        }
        Ok(())
    }

    pub fn is_untouched(&self, exercise: &Exercise) -> bool {
        files::read(&self.path_of(exercise)).is_ok_and(|text| self.wrote(exercise, &text))
    }

    /// Whether `text` is the exercise's starter as some release wrote it here.
    pub fn wrote(&self, exercise: &Exercise, text: &str) -> bool {
        let record = format!("{STATE}/written/{}.txt", exercise.file());
        read_text(&self.dir.join(record), LARGEST_ANSWER).is_ok_and(|written| written == text)
    }

    /// Writes a file, unless the learner has changed it since we last wrote it.
    fn provide(&self, file: &str, text: &str) -> Result<()> {
        let (path, record) = (self.dir.join(file), format!("written/{file}.txt"));
        let present = files::read(&path).ok();
        if present.as_deref() != Some(text) {
            let untouched = present.is_some() && present == self.recall(&record);
            if untouched {
                files::write(&path, text)?;
            } else if path.symlink_metadata().is_err() {
                // An editor may be in the middle of saving it.
                files::create(&path, text)?;
            } else {
                return Ok(());
            }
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
