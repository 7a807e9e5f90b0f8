//! The files that `grade` writes: all of them, or none.

use std::fs::{self, File};
use std::io::Write;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempPath;

use crate::args::Args;
use crate::files;
use crate::grading::report::Report;

pub struct Outputs {
    csv: Option<PathBuf>,
    gradebook: Option<PathBuf>,
    feedback: Option<PathBuf>,
}

impl Outputs {
    /// Fails if one of them cannot be written, or would replace something else.
    pub fn new(args: &Args) -> Result<Self> {
        let mut taken = Vec::from_iter(args.roster.as_deref().map(real).transpose()?);
        let mut sheet = |option: &str, path: &Path| {
            // `--csv *.json` must not overwrite the first student's answers.
            let is_csv = path
                .extension()
                .is_some_and(|it| it.eq_ignore_ascii_case("csv"));
            let (shown, path) = (path.display(), real(path)?);
            ensure!(
                is_csv,
                "{option} takes a file name that ends in .csv, not {shown}"
            );
            ensure!(
                !taken.contains(&path),
                "{option} needs a file of its own, not {shown}"
            );
            taken.push(path.clone());
            try_out(&path).map(|()| path)
        };
        let folder =
            |dir: &Path| try_out(&real(dir)?.join("feedback.txt")).and_then(|()| real(dir));
        Ok(Self {
            csv: args
                .csv
                .as_deref()
                .map(|it| sheet("--csv", it))
                .transpose()?,
            gradebook: args
                .gradebook
                .as_deref()
                .map(|it| sheet("--gradebook", it))
                .transpose()?,
            feedback: args.feedback.as_deref().map(folder).transpose()?,
        })
    }

    pub fn write(&self, report: &Report) -> Result<()> {
        let mut staged = Vec::new();
        let mut add = |path: PathBuf, content: &[u8]| {
            let draft = stage(&path, content).with_context(|| cannot_write(&path))?;
            staged.push((draft, path));
            anyhow::Ok(())
        };
        // First, since a spreadsheet that has it open keeps it from being replaced on Windows.
        if let Some(path) = &self.gradebook {
            add(path.clone(), &report.gradebook()?)?;
        }
        if let Some(path) = &self.csv {
            add(path.clone(), &report.csv()?)?;
        }
        if let Some(dir) = &self.feedback {
            for (name, text) in report.feedback()? {
                add(dir.join(name), text.as_bytes())?;
            }
        }
        for (draft, path) in staged {
            draft.persist(&path).with_context(|| cannot_write(&path))?;
        }
        Ok(())
    }
}

fn real(path: &Path) -> Result<PathBuf> {
    Ok(path.canonicalize().or_else(|_| path::absolute(path))?)
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", files::shown(path))
}

/// Changes nothing.
fn try_out(path: &Path) -> Result<()> {
    let nearest = path.ancestors().find(|it| it.exists()).unwrap_or(path);
    let tried = match nearest == path {
        true => File::options().append(true).open(path),
        false => tempfile::tempfile_in(nearest),
    };
    tried.map(drop).with_context(|| cannot_write(path))
}

fn stage(path: &Path, content: &[u8]) -> Result<TempPath> {
    ensure!(!path.is_dir(), "it is a folder");
    let dir = path.parent().context("it has no folder")?;
    fs::create_dir_all(dir)?;
    let mut draft = tempfile::Builder::new().make_in(dir, |path| File::create_new(path))?;
    // A gradebook that was kept from other users stays so.
    if let Ok(present) = path.metadata() {
        draft.as_file().set_permissions(present.permissions())?;
    }
    draft.write_all(content)?;
    Ok(draft.into_temp_path())
}
