//! The packed file, in which a learner hands in all answers.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::checking::answer::{LARGEST_ANSWER, read_text};
use crate::content::catalog::Catalog;
use crate::content::exercise;
use crate::files;
use crate::grading::student::Answers;
use crate::work::learner::Learner;

const FORMAT: u64 = 1;
const SUFFIX: &str = ".answers.json";
pub const LARGEST_PACK: usize = 16 << 20;

#[derive(Serialize, Deserialize)]
pub struct Pack {
    format: u64,
    pub student: String,
    answers: BTreeMap<String, String>,
}

impl Pack {
    pub const IT_IS_NONE: &str = "it is not a file from `cargo class pack`";

    /// `None` for JSON that has nothing to do with us.
    pub fn parse(text: &str) -> Result<Option<Self>> {
        let value: serde_json::Value = serde_json::from_str(text).context(Self::IT_IS_NONE)?;
        if value.get("student").is_none() && value.get("answers").is_none() {
            return Ok(None);
        }
        let format = value["format"].as_u64().context(Self::IT_IS_NONE)?;
        ensure!(
            format == FORMAT,
            "it has format {format}, and this release reads format {FORMAT}"
        );
        serde_json::from_value(value).context(Self::IT_IS_NONE)
    }

    /// `place` is where the file is.
    pub fn answers_at(&self, place: &str) -> Answers {
        let most = LARGEST_ANSWER >> 10;
        let answer = |(name, text): (&String, &String)| {
            let text = match text.len() <= LARGEST_ANSWER {
                true => Ok(files::normalize(text)),
                false => Err(format!("`{name}` in {place} is larger than {most} KiB")),
            };
            (name.clone(), text)
        };
        self.answers.iter().map(answer).collect()
    }
}

pub struct Starters(BTreeMap<String, String>);

impl Starters {
    /// An exercise without a starter is at fault, but that makes no answer to it untouched.
    pub fn of(catalog: &Catalog) -> Self {
        let exercises = catalog.exercises.iter();
        Self(
            exercises
                .filter_map(|it| Some((it.name.clone(), it.starter().ok()?)))
                .collect(),
        )
    }

    /// Whether `text` is the exercise's starter, under whatever title and task.
    pub fn has(&self, name: &str, text: &str) -> bool {
        let is_head = |line: &&str| line.starts_with("//");
        let code = text.lines().skip_while(is_head);
        (self.0.get(name)).is_some_and(|starter| starter.lines().skip_while(is_head).eq(code))
    }
}

pub fn pack(learner: &Learner, student: &str) -> Result<()> {
    let student = student.trim();
    ensure!(
        (1..=60).contains(&student.chars().count()) && !student.contains(char::is_control),
        "STUDENT must be one line of 1 to 60 characters"
    );
    let (mut answers, starters) = (BTreeMap::new(), Starters::of(&learner.catalog));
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
            _ if starters.has(name, &text) => {}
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
