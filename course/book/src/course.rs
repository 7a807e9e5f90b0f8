//! The checkout that the book is made from.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use lens::tools::steps::Step;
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
