//! Walks a download, and reads whatever in it may be an answer.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use lens::tools::steps::STEPS;

use crate::checking::answer::LARGEST_ANSWER;
use crate::content::catalog::Catalog;
use crate::grading::download::item::{Item, Spent};
use crate::grading::download::label::Label;
use crate::grading::download::meant::meant;
use crate::grading::download::node::{Folder, Kind, Node};
use crate::grading::handin::{LARGEST_PACK, Pack, Starters};
use crate::grading::student::Answers;
use crate::grading::text;

const DEEPEST_ZIP: usize = 3;
const DEEPEST_FOLDER: usize = 32;
const LITTER: [&str; 5] = [
    "__macosx",
    ".ds_store",
    "thumbs.db",
    "desktop.ini",
    "node_modules",
];
const OTHER_ARCHIVES: [&str; 7] = ["7z", "rar", "tar", "gz", "tgz", "xz", "bz2"];

pub struct Survey<'a> {
    pub catalog: &'a Catalog,
    pub starters: &'a Starters,
    /// The instructor's own files, which may lie among the hand-ins.
    pub own: &'a [PathBuf],
}

/// Where the walk is.
#[derive(Clone, Copy)]
struct At<'a> {
    folders: usize,
    zips: usize,
    in_upload: bool,
    spent: &'a Spent,
}

impl Survey<'_> {
    pub fn of(&self, item: &Item) -> Node {
        let spent = &Spent::default();
        self.node(
            item,
            At {
                folders: 0,
                zips: 0,
                in_upload: false,
                spent,
            },
        )
    }

    fn node(&self, item: &Item, at: At) -> Node {
        // 2027_10_12 is a date, on the folder or zip of a class.
        let is_date = |label: &Label| match item.is_folder() {
            true => !label.is_moodle && (label.student.is_empty() || at.folders == 0),
            false => label.student.is_empty() && at.folders == 0 && item.name.ends_with(".zip"),
        };
        let label = Label::of(&item.name).filter(|it| !at.in_upload && !is_date(it));
        let name = label.as_ref().map_or(&item.name, |label| &label.original);
        let is_zip = !item.is_folder() && name.to_lowercase().ends_with(".zip");
        // One student's huge zip must not use up what the next may unpack.
        let (fresh, mut at) = (Spent::default(), at);
        if !at.in_upload && (label.is_some() || is_zip && at.zips < 2) {
            at.spent = &fresh;
        }
        at.in_upload |= label
            .as_ref()
            .is_some_and(|it| it.is_moodle || is_zip && at.folders > 0);
        at.zips += usize::from(is_zip);
        at.folders += 1;
        let kind = match is_zip || item.is_folder() {
            true => self.folder(item, at),
            false => self.file(item, name, at),
        };
        Node {
            name: name.clone(),
            place: item.place.clone(),
            modified: item.modified().filter(|_| !item.is_folder()),
            kind: kind.unwrap_or_else(|error| Kind::Damaged(text::line(&format!("{error:#}")))),
            label,
        }
    }

    fn folder(&self, item: &Item, at: At) -> Result<Kind> {
        ensure!(
            at.zips <= DEEPEST_ZIP,
            "zips are nested more than {DEEPEST_ZIP} deep"
        );
        ensure!(
            at.folders <= DEEPEST_FOLDER,
            "folders are nested more than {DEEPEST_FOLDER} deep"
        );
        let mut items = item.children(at.spent)?;
        let has = |name: &str| items.iter().any(|item| item.name == name);
        let is_course = has("course") && has("test-server");
        let is_clone = has(".git");
        let is_project = is_clone || is_course || has("Cargo.toml") || has(".gitignore");
        let work = self.work(&items, at.spent)?;

        // A copy of the course has the steps, named like exercises, and solutions among its tests.
        let mut left_out = Vec::new();
        if is_course {
            left_out.extend(STEPS.iter().map(|step| step.name));
            left_out.extend(["course", "test-server", "docs", "site"]);
        }
        if work.is_some() {
            left_out.extend(["exercises", "src", "backups"]);
        }
        if is_project || work.is_some() {
            left_out.extend(["target", "vendor"]);
        }
        items.retain(|item| {
            let is_own = self.own.iter().any(|own| item.path() == Some(own));
            let is_litter =
                item.name.starts_with('.') || LITTER.contains(&&*item.name.to_lowercase());
            !is_own && !is_litter && !left_out.contains(&item.name.as_str())
        });
        let children = items.iter().map(|item| self.node(item, at)).collect();
        Ok(Kind::Folder(Folder {
            children,
            work,
            is_course,
            is_clone,
            is_project,
        }))
    }

    /// The answers, and when the last was saved, if `items` are those of a work folder.
    fn work(&self, items: &[Item], spent: &Spent) -> Result<Option<(Answers, Option<u64>)>> {
        let below = |items: &[Item], name: &str| {
            let folder = items.iter().find(|it| it.name == name && it.is_folder());
            folder.map_or(Ok(Vec::new()), |folder| folder.children(spent))
        };
        let mut sources = below(items, "exercises")?;
        sources.retain(|it| is_source(&it.name) && !it.name.starts_with('.'));
        let state = below(items, ".classroom").unwrap_or_default();
        if sources.is_empty() && state.is_empty() {
            return Ok(None);
        }
        let written = below(&state, "written").and_then(|it| below(&it, "exercises"));
        let written = written.unwrap_or_default();

        let mut answers = Answers::new();
        // `waiter.rs` before `waiter (1).rs`, which counts only in its absence.
        sources.sort_by_key(|source| source.name.len());
        for source in &sources {
            let text = source.text(LARGEST_ANSWER, spent);
            // The starter as some release wrote it.
            let starter = written
                .iter()
                .find(|it| it.name == format!("{}.txt", source.name));
            let starter = starter.and_then(|it| it.text(LARGEST_ANSWER, spent).ok());
            if starter.is_some() && starter.as_ref() == text.as_ref().ok() {
                continue;
            }
            let (text, other) = (
                or_cause(text, source),
                text::line(&source.name).replace(".rs", ""),
            );
            let (name, text) = meant(self.catalog, &source.name, source, text.clone())
                .filter(|(name, _)| !answers.contains_key(name))
                .unwrap_or((other, text));
            if !text
                .as_ref()
                .is_ok_and(|text| self.starters.has(&name, text))
            {
                answers.entry(name).or_insert(text);
            }
        }
        Ok(Some((
            answers,
            sources.iter().filter_map(Item::modified).max(),
        )))
    }

    fn file(&self, item: &Item, name: &str, at: At) -> Result<Kind> {
        let (name, spent) = (name.to_lowercase(), at.spent);
        let ending = name.rsplit('.').next().unwrap_or_default();
        ensure!(
            !OTHER_ARCHIVES.contains(&ending),
            "it is an archive, but not a zip"
        );
        if is_source(&name) {
            let text = or_cause(item.text(LARGEST_ANSWER, spent), item);
            return Ok(match meant(self.catalog, &name, item, text) {
                Some((name, text)) => Kind::Answer(name, text),
                None => {
                    Kind::Other("no exercise has that name, unless it needs its --exercises DIR")
                }
            });
        }
        let is_link = item.path().is_some_and(|path| path.is_symlink());
        let is_json = name.contains(".json") || name.contains(".answers");
        ensure!(
            !is_link || item.path().is_some_and(|path| path.is_file()),
            "it is a link"
        );
        let read = || Pack::parse(&item.text(LARGEST_PACK, spent)?);
        Ok(match is_json {
            true if name.contains(".answers") => Kind::Pack(read()?.context(Pack::IT_IS_NONE)?),
            true => read()?.map_or(Kind::Other(Pack::IT_IS_NONE), Kind::Pack),
            false => (at.folders == 1 || ending == "txt" || !name.contains('.'))
                .then(|| read().ok().flatten())
                .flatten()
                .map_or(
                    Kind::Other("it is no packed file, zip or answer"),
                    Kind::Pack,
                ),
        })
    }
}

fn is_source(name: &str) -> bool {
    name.to_lowercase()
        .trim_end_matches(".txt")
        .ends_with(".rs")
}

fn or_cause(text: Result<String>, item: &Item) -> Result<String, String> {
    text.map_err(|error| format!("cannot read {}: {error:#}", item.place))
}
