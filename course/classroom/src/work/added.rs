//! The folders of an instructor's exercises that a work folder has been given.

use std::path::{self, PathBuf};

use anyhow::Result;

use crate::content::catalog::Catalog;
use crate::files;
use crate::work::folder::Folder;

const FACT: &str = "added-exercises";

/// Those that are `named`, and those from before. A named exercise replaces its earlier copy.
pub fn folders(folder: &Folder, named: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let (mut all, mut names) = (Vec::new(), Vec::new());
    for dir in named {
        names.extend(Catalog::folders_in(dir)?.iter().map(|it| files::name(it)));
        all.push(path::absolute(dir)?);
    }
    for dir in folder.recall(FACT).unwrap_or_default().lines() {
        match Catalog::folders_in(dir.as_ref()) {
            Ok(earlier) => {
                let is_replaced = |exercise: &PathBuf| names.contains(&files::name(exercise));
                match earlier.iter().any(is_replaced) {
                    true => all.extend(earlier.into_iter().filter(|it| !is_replaced(it))),
                    false => all.push(dir.into()),
                }
            }
            Err(_) => {
                eprintln!("{dir} is gone; `cargo class init --exercises DIR` names its new place.")
            }
        }
    }
    Ok(all)
}

pub fn remember(folder: &Folder, added: &[PathBuf]) -> Result<()> {
    let lines = added.iter().map(|dir| format!("{}\n", dir.display()));
    folder.remember(FACT, &lines.collect::<String>())
}
