//! Where things are, and reading and writing with errors that name the file.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

/// This package's folder. The exercises are read from it on every run.
pub fn package() -> PathBuf {
    // Cargo's word at run time still holds after the checkout has been moved.
    env::var_os("CARGO_MANIFEST_DIR")
        .filter(|_| env::var("CARGO_PKG_NAME").is_ok_and(|name| name == env!("CARGO_PKG_NAME")))
        .map_or(env!("CARGO_MANIFEST_DIR").into(), PathBuf::from)
}

pub fn checkout() -> PathBuf {
    let mut path = package();
    path.pop();
    path.pop();
    path
}

/// `path` as the user would type it here.
pub fn shown(path: &Path) -> String {
    let here = env::current_dir().unwrap_or_default();
    let short = match path.strip_prefix(here) {
        Ok(short) if short == Path::new("") => Path::new("."),
        Ok(short) => short,
        Err(_) => path,
    };
    short.display().to_string()
}

/// Text as an editor saved it, without a BOM and with LF for CRLF.
pub fn normalize(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n")
}

pub fn read(path: &Path) -> Result<String> {
    let text = fs::read_to_string(path).with_context(|| format!("cannot read {}", shown(path)))?;
    Ok(normalize(&text))
}

pub fn read_if_present(path: &Path) -> Result<Option<String>> {
    path.exists().then(|| read(path)).transpose()
}

/// The entries of a folder, sorted.
pub fn list(dir: &Path) -> Result<Vec<PathBuf>> {
    let mut paths: Vec<_> = fs::read_dir(dir)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
        .with_context(|| format!("cannot read the folder {}", shown(dir)))?;
    paths.sort();
    Ok(paths)
}

/// The files at or below `path`, sorted.
pub fn tree(path: &Path) -> Vec<PathBuf> {
    match list(path) {
        Ok(entries) => entries.iter().flat_map(|entry| tree(entry)).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

pub fn name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

/// Writes all or nothing, so that an interrupted command leaves no half of a file.
pub fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let content = content.as_ref();
    let same_size = path
        .metadata()
        .is_ok_and(|file| file.is_file() && file.len() == content.len() as u64);
    if same_size && fs::read(path).is_ok_and(|present| present == content) {
        return Ok(());
    }
    put(path, content, true)
}

/// The same, but a file that somebody else has written meanwhile stays.
pub fn create(path: &Path, content: &str) -> Result<()> {
    put(path, content.as_bytes(), false).or_else(|error| match path.exists() {
        true => Ok(()),
        false => Err(error),
    })
}

fn put(path: &Path, content: &[u8], replace: bool) -> Result<()> {
    let attempt = || -> Result<()> {
        let dir = path.parent().context("it has no folder")?;
        fs::create_dir_all(dir)?;
        // Made by hand, since a temporary file would be readable by its owner alone.
        let mut file: NamedTempFile =
            tempfile::Builder::new().make_in(dir, |path| fs::File::create_new(path))?;
        file.write_all(content)?;
        let persisted = match replace {
            true => file.persist(path),
            false => file.persist_noclobber(path),
        };
        persisted.map_err(|failure| failure.error)?;
        Ok(())
    };
    attempt().with_context(|| format!("cannot write {}", shown(path)))
}

/// Text from a learner, made unable to steer a terminal.
pub fn printable(text: &str) -> String {
    text.replace(
        |c: char| c.is_control() && c != '\n' && c != '\t',
        "\u{fffd}",
    )
}
