//! All exercises, bundled and added, in the order of the course.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::content::exercise::{Exercise, PARTS};
use crate::content::frozen::Base;
use crate::files;

pub struct Catalog {
    pub exercises: Vec<Exercise>,
}

impl Catalog {
    /// Each of `added` is an exercise's folder, or a folder of them.
    pub fn load(added: &[PathBuf]) -> Result<Self> {
        let mut exercises: Vec<Exercise> = Vec::new();
        let bundled = files::package().join("exercises");
        for dir in [&bundled].into_iter().chain(added) {
            let shown = files::shown(dir);
            for folder in Self::folders_in(dir)? {
                let exercise = Exercise::load(&folder)
                    .with_context(|| format!("in the exercise {}", files::shown(&folder)))?;
                let name = &exercise.name;
                // Instructors had named their exercises before the course had its later parts.
                let gives_way =
                    |other: &Exercise| other.is_later() && other.dir.starts_with(&bundled);
                exercises.retain(|other| other.name != *name || !gives_way(other));
                if exercises.iter().any(|other| other.name == *name) {
                    bail!("{shown} has an exercise `{name}`, and that name is taken");
                }
                exercises.push(exercise);
            }
        }
        for exercise in &exercises {
            let given = |e: &&Exercise| exercises.iter().find(|it| e.builds_on() == Some(&it.name));
            let mut chain = std::iter::successors(Some(exercise), given);
            let name = &exercise.name;
            let ends = chain.nth(exercises.len()).is_none();
            ensure!(ends, "the `given` of `{name}` leads in a circle");
        }
        exercises.sort_by_key(|exercise| (exercise.rank(), exercise.order));
        Ok(Self { exercises })
    }

    pub fn folders_in(dir: &Path) -> Result<Vec<PathBuf>> {
        let mut folders = files::list(dir)?;
        folders.push(dir.to_owned());
        folders.retain(|folder| folder.join("exercise.toml").exists());
        let shown = files::shown(dir);
        ensure!(
            !folders.is_empty(),
            "{shown} holds no folder with an exercise.toml"
        );
        Ok(folders)
    }

    /// The steps whose libraries exercises are built with.
    pub fn bases(&self) -> BTreeSet<&Base> {
        let exercises = self.exercises.iter();
        exercises.filter_map(|e| e.base.as_ref()).collect()
    }

    /// Without `names`, all of them.
    pub fn choose(&self, names: &[String]) -> Result<Vec<&Exercise>> {
        match names {
            [] => Ok(self.exercises.iter().collect()),
            _ => names.iter().map(|name| self.find(name)).collect(),
        }
    }

    /// Those that have one of `words` as their name or chapter. Without `words`, all of them.
    pub fn only(&self, words: &[String]) -> Result<Vec<&Exercise>> {
        let fits = |exercise: &Exercise, word: &str| match self.find(word) {
            Ok(named) if !PARTS.contains(&word) => named.name == exercise.name,
            _ => exercise.step == word || exercise.chapter() == format!("docs/{word}.md"),
        };
        for word in words {
            ensure!(
                self.exercises.iter().any(|exercise| fits(exercise, word)),
                "no exercise has `{word}` as its name or chapter; `cargo class list` shows both, \
                 and your own need --exercises DIR"
            );
        }
        let wanted = |it: &&Exercise| words.is_empty() || words.iter().any(|word| fits(it, word));
        Ok(self.exercises.iter().filter(wanted).collect())
    }

    /// Also takes the path of the exercise's file, which a shell completes.
    pub fn find(&self, name: &str) -> Result<&Exercise> {
        let wanted = files::name(name.as_ref()).to_lowercase().replace('_', "-");
        let wanted = wanted.trim_end_matches(".rs");
        let found = self
            .exercises
            .iter()
            .find(|exercise| exercise.name == wanted);
        found.with_context(|| {
            format!("there is no exercise `{name}`; `cargo class list` names them")
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use probe::Mistake;

    fn bundled() -> Vec<Exercise> {
        Catalog::load(&[]).unwrap().exercises
    }

    #[test]
    fn every_exercise_has_a_hint_and_a_demo() {
        for exercise in bundled() {
            let has_demo = exercise.checks().unwrap().contains("demo: ");
            assert!(has_demo && !exercise.hints.is_empty(), "{}", exercise.name);
        }
    }

    #[test]
    fn the_frozen_copy_matches_the_steps() {
        for base in Catalog::load(&[]).unwrap().bases() {
            let step = &base.step;
            assert!(
                base.is_current().unwrap(),
                "{step}/src has changed. If that is meant to stay, run `cargo class freeze`."
            );
        }
    }

    #[test]
    fn an_instructors_name_is_refused_unless_a_later_part_has_taken_it_since() {
        for exercise in bundled() {
            let mine = tempfile::tempdir().unwrap();
            let manifest = "title = 'Mine'\nstep = 'v1'\nminutes = 5\ntask = ''";
            let dir = mine.path().join(&exercise.name);
            files::write(&dir.join("exercise.toml"), manifest).unwrap();
            let title =
                Catalog::load(&[dir]).map(|all| all.find(&exercise.name).unwrap().title.clone());
            assert_eq!(title.ok(), exercise.is_later().then(|| "Mine".to_owned()));
        }
    }

    #[test]
    fn every_edit_applies() {
        for exercise in bundled() {
            exercise.starter().unwrap();
            for answer in &exercise.answers {
                exercise.answer(answer).unwrap();
            }
        }
    }

    #[test]
    fn every_mistake_is_made_by_some_answer() {
        let answers: Vec<_> = bundled().into_iter().flat_map(|e| e.answers).collect();
        for mistake in Mistake::ALL.iter().filter(|&&m| m != Mistake::Todo) {
            assert!(
                answers.iter().any(|a| a.verdict == mistake.name()),
                "{mistake:?}"
            );
        }
    }

    #[test]
    fn the_docs_list_every_exercise_in_order() {
        let row = |e: &Exercise| {
            let core = if e.core { "core" } else { "" };
            format!("| `{}` | {} | {} | {core} |", e.name, e.title, e.minutes)
        };
        let expected: Vec<_> = bundled().iter().map(row).collect();
        let page = files::read(&files::checkout().join("docs/exercises.md")).unwrap();
        let actual: Vec<_> = page
            .lines()
            .filter(|line| line.starts_with("| `"))
            .collect();
        let rows = expected.join("\n");
        assert!(
            actual == expected,
            "docs/exercises.md must have these rows:\n{rows}"
        );
    }
}
