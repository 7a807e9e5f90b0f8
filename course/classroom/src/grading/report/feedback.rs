//! What each student is told.

use std::collections::BTreeSet;

use anyhow::Result;

use crate::checking::verdict::Verdict;
use crate::content::exercise::Exercise;
use crate::grading::report::{Report, passes};
use crate::grading::student::Student;

impl Report<'_> {
    /// A file's name and text for each student.
    pub(super) fn feedback(&self) -> Result<Vec<(String, String)>> {
        // An instructor's checks.rs may be stricter than the one that was handed out.
        let is_public = |it: &&Exercise| Ok(it.is_bundled() && it.private_checks()?.is_none());
        let public: Vec<bool> = self
            .exercises
            .iter()
            .map(is_public)
            .collect::<Result<_>>()?;

        let (mut taken, mut all) = (BTreeSet::new(), Vec::new());
        for (student, verdicts) in self.rows() {
            let (name, passed, count) = (&student.name, passes(verdicts), verdicts.len());
            let mut text = format!("{name}: {passed} of {count} passed\n");
            if verdicts.iter().any(|it| it.label() == "unreadable") {
                text += "What is unreadable has not been graded. Ask your instructor what to do.\n";
            }
            for note in &student.notes {
                text += &format!("Note: {note}.\n");
            }
            for ((exercise, verdict), public) in self.exercises.iter().zip(verdicts).zip(&public) {
                let Exercise { name, title, .. } = exercise;
                text += &format!("\n{name} ({title}): {}\n", verdict.label());
                let message = match student.answers.get(name) {
                    _ if verdict.passed() => continue,
                    Some(Ok(_)) if *public => verdict.message(),
                    Some(Ok(_)) => discreet(exercise, verdict),
                    _ => verdict.evidence(),
                };
                text += &format!("\n{}\n", textwrap::indent(&message, "    "));
            }
            // Where the instructor keeps the download is not the student's business.
            if let Some((folder, _)) = student.place.rsplit_once('/').filter(|it| !it.0.is_empty())
            {
                for before in [" ", "("] {
                    text = text.replace(&format!("{before}{folder}/"), before);
                }
            }
            all.push((file_name(student, &mut taken), text));
        }
        Ok(all)
    }
}

fn discreet(exercise: &Exercise, verdict: &Verdict) -> String {
    // The explanation of this one is to compare values that are not shown.
    let what = match verdict.label() {
        "wrong-result" => "A check got another result than it expected.".to_owned(),
        _ => verdict.discreet_message(),
    };
    format!(
        "{}\n\nWhat the checks saw is not shown here. `cargo class check {}` runs those that you have.",
        what, exercise.name
    )
}

/// One that every system allows, and that no other student has even if case is ignored.
fn file_name(student: &Student, taken: &mut BTreeSet<String>) -> String {
    // Without what tells namesakes apart, which is the ID again, or a path.
    let name = student.name.split(" (").next().unwrap_or_default();
    let id = student.id.as_deref().filter(|id| !name.contains(id));
    let words = id.into_iter().chain([name]);
    let words = words.flat_map(|it| it.split(|c: char| !c.is_alphanumeric()));
    let stem = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
    let stem = String::from_iter(stem.chars().take(50));
    let mut names = (1..).map(|n: u32| match n {
        1 if !stem.is_empty() => format!("{stem}-feedback.txt"),
        _ => format!("{stem}-{n}-feedback.txt")
            .trim_start_matches('-')
            .to_owned(),
    });
    names
        .find(|name| taken.insert(name.to_lowercase()))
        .unwrap_or_default()
}
