//! The checkout that the book is made from.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use lens::tools::steps::{STEPS, Step};
use lens::tools::target::Workshop;
use walkdir::WalkDir;

/// A checkout of the course. All paths in the book are relative to it, with `/` between folders.
pub struct Course {
    pub root: PathBuf,
}

impl Course {
    /// The checkout that holds the current directory.
    pub fn here() -> Result<Self> {
        let here = env::current_dir()?;
        let root = here
            .ancestors()
            .find(|dir| dir.join("course/book/book.toml").is_file());
        let root = root
            .context("run this inside a checkout of the course")?
            .to_owned();
        Ok(Self { root })
    }

    /// What builds the checkout's programs for the lens.
    pub fn workshop(&self) -> Result<Workshop> {
        let mut workshop = Workshop::find()?;
        workshop.current_dir = self.root.clone();
        Ok(workshop)
    }

    /// The folders that the book is made from.
    pub fn folders() -> impl Iterator<Item = &'static str> {
        STEPS.iter().map(|step| step.name).chain(["docs", "course"])
    }

    /// The path of the example of this name.
    pub fn example(&self, name: &str) -> Option<String> {
        let files = |folder| {
            files_under(&self.root.join(folder))
                .into_iter()
                .map(move |file| format!("{folder}/{file}"))
        };
        Self::folders()
            .flat_map(files)
            .find(|path| path.ends_with(&format!("/examples/{name}.rs")))
    }

    /// A text file, without the BOM and CRLF that an editor may have given it.
    pub fn read(&self, path: &str) -> Result<String> {
        let bytes =
            fs::read(self.root.join(path)).with_context(|| format!("cannot read {path}"))?;
        let text = String::from_utf8_lossy(&bytes);
        Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
    }

    /// The Rust files of a step, relative to its `src`.
    pub fn sources(&self, step: Step) -> Vec<String> {
        let mut files = files_under(&self.root.join(step.name).join("src"));
        files.retain(|file| file.ends_with(".rs"));
        files
    }
}

/// Every file under `dir`, relative to it and sorted.
pub fn files_under(dir: &Path) -> Vec<String> {
    let entries = WalkDir::new(dir).sort_by_file_name().into_iter().flatten();
    entries
        .filter(|entry| entry.file_type().is_file())
        .filter_map(|entry| {
            Some(
                entry
                    .path()
                    .strip_prefix(dir)
                    .ok()?
                    .to_str()?
                    .replace('\\', "/"),
            )
        })
        .collect()
}
