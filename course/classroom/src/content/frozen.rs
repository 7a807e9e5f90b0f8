//! The copy of the steps' libraries that exercises are derived from.
//!
//! Learners edit and break the steps in their checkout, and that must change no starter, solution
//! or verdict. So only `cargo class freeze` reads the steps, and a test fails when it is due.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::files;

fn copy_of(step: &str) -> PathBuf {
    files::package().join("frozen").join(step)
}

fn original(step: &str) -> PathBuf {
    files::checkout().join(step).join("src")
}

pub fn file(step: &str, name: &str) -> Result<String> {
    files::read(&copy_of(step).join(name))
}

/// The names and texts of a step's files, without main.rs.
pub fn library(step: &str) -> Result<Vec<(String, String)>> {
    read_library(&copy_of(step))
}

fn read_library(dir: &Path) -> Result<Vec<(String, String)>> {
    let named = files::list(dir)?
        .into_iter()
        .map(|path| (files::name(&path), path));
    named
        .filter(|(name, _)| name.ends_with(".rs") && name != "main.rs")
        .map(|(name, path)| Ok((name, files::read(&path)?)))
        .collect()
}

pub fn freeze(steps: BTreeSet<&str>) -> Result<()> {
    for step in steps {
        let library = read_library(&original(step))?;
        let dir = copy_of(step);
        for (name, text) in &library {
            files::write(&dir.join(name), text)?;
        }
        for path in files::list(&dir)? {
            if library.iter().all(|(name, _)| *name != files::name(&path)) {
                fs::remove_file(path)?;
            }
        }
    }
    say!("Copied the steps. Now run `cargo class verify`: the exercises must still hold.")?;
    Ok(())
}

#[cfg(test)]
pub fn is_current(step: &str) -> Result<bool> {
    Ok(library(step)? == read_library(&original(step))?)
}
