//! Answers on their way from a learner to the checker: one file, a work folder, or a packed file.

use std::collections::BTreeMap;
use std::path::{self, Path};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::checking::answer::{Answer, LARGEST_ANSWER, read_answer, read_text};
use crate::checking::verdict::Verdict;
use crate::content::catalog::Catalog;
use crate::content::exercise::{self, Exercise};
use crate::files;
use crate::work::folder::Folder;
use crate::work::learner::Learner;

const FORMAT: u64 = 1;
const LARGEST_PACK: usize = 16 << 20;
pub const SUFFIX: &str = ".answers.json";

#[derive(Serialize, Deserialize)]
struct Pack {
    format: u64,
    student: String,
    answers: BTreeMap<String, String>,
}

pub struct Submission {
    pub student: String,
    /// One for each exercise of the catalog.
    pub answers: Result<Vec<Answer>>,
}

/// Whether `text` is the starter, under whatever title and task.
pub fn is_starter(starter: &str, text: &str) -> bool {
    let is_head = |line: &&str| line.starts_with("//");
    (starter.lines().skip_while(is_head)).eq(text.lines().skip_while(is_head))
}

pub fn pack(learner: &Learner, student: &str) -> Result<()> {
    let student = student.trim();
    ensure!(
        (1..=60).contains(&student.chars().count()) && !student.contains(char::is_control),
        "STUDENT must be one line of 1 to 60 characters"
    );
    let mut answers = BTreeMap::new();
    // By file and not by catalog, so that a forgotten --exercises leaves no answer behind.
    for path in files::list(&learner.folder.dir.join("exercises"))? {
        let file = files::name(&path);
        let Some(name) = file
            .strip_suffix(".rs")
            .filter(|name| exercise::is_name(name))
        else {
            continue;
        };
        let text = read_text(&path, LARGEST_ANSWER);
        let text = text.with_context(|| format!("cannot pack {}", files::shown(&path)))?;
        match learner.catalog.find(name) {
            Ok(exercise) if learner.folder.wrote(exercise, &text) => {}
            Ok(exercise) if is_starter(&exercise.starter()?, &text) => {}
            _ => drop(answers.insert(name.to_owned(), text)),
        }
    }
    let count = answers.len();
    let stem = student.replace(|c: char| !c.is_alphanumeric() && c != '-', "_");
    let path = learner.folder.dir.join(stem + SUFFIX);
    let pack = Pack {
        format: FORMAT,
        student: student.to_owned(),
        answers,
    };
    files::write(&path, serde_json::to_string_pretty(&pack)? + "\n")?;
    say!(
        "Answers packed: {count}. Hand in this file:\n{}",
        files::shown(&path)
    )?;
    Ok(())
}

impl Submission {
    pub fn read(path: &Path, catalog: &Catalog) -> Self {
        // Everybody's work folder is called work, so the folder around it says whose it is.
        let absolute = path
            .canonicalize()
            .or_else(|_| path::absolute(path))
            .unwrap_or_default();
        let names = absolute.ancestors().map(files::name);
        let name = names
            .into_iter()
            .find(|name| name != "work")
            .unwrap_or_default();
        let mut student = name.trim_end_matches(SUFFIX).to_owned();
        let answers = if path.is_dir() {
            from_folder(&absolute, catalog)
        } else {
            read_pack(path).map(|pack| {
                student = pack.student.chars().take(60).collect();
                for name in pack
                    .answers
                    .keys()
                    .filter(|name| catalog.find(name).is_err())
                {
                    let (path, name) = (path.display(), files::printable(name));
                    eprintln!("warning: {path} answers `{name}`, which needs its --exercises DIR");
                }
                from_pack(pack.answers, catalog)
            })
        };
        Self {
            student: files::printable(&student).replace(['\n', '\t'], " "),
            answers: answers.with_context(|| format!("cannot read {}", path.display())),
        }
    }
}

fn read_pack(path: &Path) -> Result<Pack> {
    let not_a_pack = "it is not a file from `cargo class pack`";
    let value: serde_json::Value =
        serde_json::from_str(&read_text(path, LARGEST_PACK)?).context(not_a_pack)?;
    let format = value["format"].as_u64().context(not_a_pack)?;
    ensure!(
        format == FORMAT,
        "it has format {format}, and this release reads format {FORMAT}"
    );
    serde_json::from_value(value).context(not_a_pack)
}

fn from_pack(mut answers: BTreeMap<String, String>, catalog: &Catalog) -> Vec<Answer> {
    let answer = |exercise: &Exercise| match answers.remove(&exercise.name) {
        None => Err(not_attempted()),
        Some(text) if text.len() > LARGEST_ANSWER => {
            let detail = format!("The answer is larger than {} KiB.", LARGEST_ANSWER >> 10);
            Err(Box::new(Verdict::failed("compile-error", detail)))
        }
        Some(text) => Ok(files::normalize(&text)),
    };
    catalog.exercises.iter().map(answer).collect()
}

fn from_folder(dir: &Path, catalog: &Catalog) -> Result<Vec<Answer>> {
    ensure!(dir.join("exercises").is_dir(), "it has no exercises folder");
    let folder = Folder { dir: dir.into() };
    let answer = |exercise: &Exercise| {
        let path = dir.join(exercise.file());
        match path.canonicalize() {
            // A link could point at the instructor's solution, or at any other file of theirs.
            Ok(real) if !real.starts_with(dir) => {
                let detail = "The file is a link that leads out of the work folder.";
                Err(Box::new(Verdict::failed("compile-error", detail)))
            }
            Ok(_) => match read_answer(&path) {
                Ok(text) if folder.wrote(exercise, &text) => Err(not_attempted()),
                answer => answer,
            },
            Err(_) => Err(not_attempted()),
        }
    };
    Ok(catalog.exercises.iter().map(answer).collect())
}

pub fn not_attempted() -> Box<Verdict> {
    Box::new(Verdict::failed("todo", "It was not attempted."))
}
