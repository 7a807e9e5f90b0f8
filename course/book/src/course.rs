//! The checkout that the book is made from, and the names of its steps.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use walkdir::WalkDir;

/// One of the six versions of the client.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    /// Its folder, package and binary.
    pub name: &'static str,
    /// The example that shows the mistake which the step mends.
    pub draft: &'static str,
}

pub const STEPS: [Step; 6] = [
    Step::new("v1-protocol", "no_run_forever"),
    Step::new("v2-session", "early_stop"),
    Step::new("v3-waiter", "lost_wakeup"),
    Step::new("v4-reader", "single_read"),
    Step::new("v5-writer", "no_drain"),
    Step::new("v6-streams", "cancelled_read"),
];

impl Step {
    const fn new(name: &'static str, draft: &'static str) -> Self {
        Self { name, draft }
    }

    /// Finds a step by `v4` or `v4-reader`.
    pub fn named(name: &str) -> Result<Self> {
        let found = STEPS
            .into_iter()
            .find(|step| [step.name, step.short()].contains(&name));
        found.with_context(|| format!("there is no step `{name}`; the steps are v1 to v6"))
    }

    /// `v4`, for `v4-reader`.
    pub fn short(self) -> &'static str {
        &self.name[..2]
    }
}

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
