//! Reads an answer's file, which may be missing, huge or not text at all.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Result, anyhow, ensure};

use crate::checking::verdict::Verdict;
use crate::files;

pub const LARGEST_ANSWER: usize = 256 << 10;

/// An answer's text, or the verdict that it gets without being built.
pub type Answer = Result<String, Box<Verdict>>;

pub fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>> {
    // Opening a named pipe would wait for ever.
    ensure!(path.metadata()?.is_file(), "it is not a plain file");
    let mut bytes = Vec::new();
    File::open(path)?
        .take(limit as u64 + 1)
        .read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() <= limit,
        "it is larger than {} KiB",
        limit >> 10
    );
    Ok(bytes)
}

pub fn read_text(path: &Path, limit: usize) -> Result<String> {
    let bytes = read_bytes(path, limit)?;
    let text =
        String::from_utf8(bytes).map_err(|_| anyhow!("it is not UTF-8; save it as UTF-8"))?;
    Ok(files::normalize(&text))
}

pub fn read_answer(path: &Path) -> Answer {
    read_text(path, LARGEST_ANSWER).map_err(|error| {
        let file = files::name(path);
        Box::new(match error.downcast_ref().map(io::Error::kind) {
            Some(io::ErrorKind::NotFound) => Verdict::failed(
                "todo",
                format!("{file} is missing; `cargo class init` writes it."),
            ),
            _ => Verdict::failed("compile-error", format!("Cannot read {file}: {error}.")),
        })
    })
}
