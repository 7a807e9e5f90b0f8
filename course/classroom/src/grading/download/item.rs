//! A file or a folder, on the disk or in a zip. No name in a zip is ever used as a path.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result, bail, ensure};
use zip::ZipArchive;

use crate::files;
use crate::grading::text;

const MOST_BYTES: u64 = 1 << 30;
const MOST_ENTRIES: u64 = 500_000;

type Archive = Rc<RefCell<ZipArchive<BufReader<File>>>>;

pub struct Item {
    pub name: String,
    /// Its path for a message, which leads through zips as if they were folders.
    pub place: String,
    source: Source,
}

enum Source {
    Disk(PathBuf),
    Entry(Archive, usize),
    /// The entries below a folder of a zip, with the rest of their paths.
    Entries(Archive, Vec<(String, usize)>),
}

/// How much has been unpacked for one hand-in.
#[derive(Default)]
pub struct Spent {
    bytes: Cell<u64>,
    entries: Cell<u64>,
}

fn spend(spent: &Cell<u64>, more: u64, most: u64) -> Option<()> {
    let total = spent.get().saturating_add(more);
    (total <= most).then(|| spent.set(total))
}

impl Item {
    /// A path that the instructor has named, which may be a link.
    pub fn at(path: &Path) -> Result<Self> {
        let place = path.display().to_string();
        let real = path.canonicalize();
        let real = real.with_context(|| format!("cannot read {place}"))?;
        let (name, source) = (files::name(&real), Source::Disk(real));
        Ok(Self {
            name,
            place,
            source,
        })
    }

    pub fn path(&self) -> Option<&Path> {
        match &self.source {
            Source::Disk(path) => Some(path),
            _ => None,
        }
    }

    pub fn is_folder(&self) -> bool {
        match &self.source {
            Source::Disk(path) => path.symlink_metadata().is_ok_and(|it| it.is_dir()),
            Source::Entry(..) => false,
            Source::Entries(..) => true,
        }
    }

    /// Only to be compared with that of a neighbour. The disk and a zip count in different ways.
    pub fn modified(&self) -> Option<u64> {
        match &self.source {
            Source::Disk(path) => {
                let time = path.metadata().ok()?.modified().ok()?;
                Some(time.duration_since(UNIX_EPOCH).ok()?.as_secs())
            }
            Source::Entry(archive, index) => {
                let mut archive = archive.borrow_mut();
                let time = archive.by_index_raw(*index).ok()?.last_modified()?;
                Some(u64::from(time.datepart()) << 16 | u64::from(time.timepart()))
            }
            Source::Entries(..) => None,
        }
    }

    /// What a folder or a zip holds, by name.
    pub fn children(&self, spent: &Spent) -> Result<Vec<Self>> {
        let file = match &self.source {
            Source::Entries(archive, entries) => return Ok(self.group(archive, entries)),
            Source::Disk(path) if self.is_folder() => {
                let child = |path: PathBuf| self.child(&files::name(&path), Source::Disk(path));
                return Ok(files::list(path)?.into_iter().map(child).collect());
            }
            Source::Disk(path) => open(path)?,
            Source::Entry(..) => {
                let mut copy = tempfile::tempfile()?;
                self.copy_to(&mut copy, MOST_BYTES, spent)?;
                copy
            }
        };
        let archive = ZipArchive::new(BufReader::new(file));
        let mut archive = archive.context("it is not a whole zip")?;
        spend(&spent.entries, archive.len() as u64, MOST_ENTRIES)
            .with_context(|| format!("it takes the count of files past {MOST_ENTRIES}"))?;
        // All names at once, since one is too short to tell its encoding by.
        let mut names = Vec::new();
        for index in 0..archive.len() {
            let raw = archive.by_index_raw(index).map(|it| it.name_raw().to_vec());
            // A damaged entry still has its name, and is reported when it is read.
            let name = raw.unwrap_or_else(|_| archive.name_for_index(index).unwrap_or("").into());
            names.extend(name.into_iter().filter(|byte| *byte != 0));
            names.push(0);
        }
        let names = text::decode(&names).replace('\\', "/");
        let entries = names.split('\0').map(str::to_owned).zip(0..archive.len());
        Ok(self.group(&Rc::new(archive.into()), &Vec::from_iter(entries)))
    }

    fn group(&self, archive: &Archive, entries: &[(String, usize)]) -> Vec<Self> {
        let (mut children, mut folders) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for (path, index) in entries {
            let mut path = path.as_str();
            while let Some(("" | "." | "..", rest)) = path.split_once('/') {
                path = rest;
            }
            match path.split_once('/') {
                Some((name, rest)) => folders.entry(name).or_default().push((rest.into(), *index)),
                None if path.is_empty() => {}
                None => children.push(self.child(path, Source::Entry(archive.clone(), *index))),
            }
        }
        for (name, entries) in folders {
            children.push(self.child(name, Source::Entries(archive.clone(), entries)));
        }
        children.sort_by(|a, b| a.name.cmp(&b.name));
        children
    }

    fn child(&self, name: &str, source: Source) -> Self {
        let parent = self.place.trim_end_matches(['/', '\\']);
        let place = format!("{parent}/{}", text::line(name));
        let name = name.to_owned();
        Self {
            name,
            place,
            source,
        }
    }

    pub fn text(&self, limit: usize, spent: &Spent) -> Result<String> {
        let mut bytes = Vec::new();
        self.copy_to(&mut bytes, limit as u64, spent)?;
        let text = String::from_utf8(bytes)
            .ok()
            .filter(|it| !it.contains('\0'));
        Ok(files::normalize(&text.context("it is not UTF-8")?))
    }

    fn copy_to(&self, to: &mut impl Write, limit: u64, spent: &Spent) -> Result<()> {
        let mut copy = |from: &mut dyn Read, size: u64| {
            ensure!(size <= limit, "it is larger than {} KiB", limit >> 10);
            // A zip may lie about the size.
            let copied = io::copy(&mut from.take(size + 1), to).context("it is damaged")?;
            ensure!(copied <= size, "it is larger than it claims");
            Ok(())
        };
        match &self.source {
            Source::Disk(path) => copy(&mut open(path)?, path.metadata()?.len()),
            Source::Entry(archive, index) => {
                let mut archive = archive.borrow_mut();
                let mut entry = archive.by_index(*index)?;
                let size = entry.size();
                ensure!(!entry.is_symlink(), "it is a link");
                if size <= limit {
                    spend(&spent.bytes, size, MOST_BYTES)
                        .context("it takes what is unpacked past 1 GiB")?;
                }
                copy(&mut entry, size)
            }
            Source::Entries(..) => bail!("it is a folder"),
        }
    }
}

fn open(path: &Path) -> Result<File> {
    // A link could point at the instructor's solution, or at any other file of theirs.
    let work = path.parent().filter(|dir| dir.ends_with("exercises"));
    let work = work.and_then(Path::parent).unwrap_or(path);
    let stays = !path.is_symlink() || path.canonicalize().is_ok_and(|to| to.starts_with(work));
    ensure!(stays, "it is a link");
    // Opening a named pipe would wait for ever.
    ensure!(path.is_file(), "it is not a plain file");
    Ok(File::open(path)?)
}
