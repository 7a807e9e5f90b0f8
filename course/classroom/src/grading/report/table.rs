//! The results on the terminal, as a table or as JSON lines.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use crate::checking::verdict::Verdict;
use crate::files;
use crate::grading::report::{Report, passes};

/// Diagnoses that say nothing about what the class misunderstood.
const NOT_MISTAKES: [&str; 3] = ["pass", "todo", "unreadable"];

impl Report<'_> {
    pub fn print_table(&self) -> Result<()> {
        let names = self.students.iter().map(|it| it.name.chars().count());
        let width = names.max().unwrap_or(0).max("student".len());
        let numbers: String = (1..=self.exercises.len())
            .map(|n| format!("{n:3}"))
            .collect();
        say!("{:width$} passed{numbers}", "student")?;
        for (student, verdicts) in self.rows() {
            let (student, passed) = (&student.name, passes(verdicts));
            let mark = |verdict: &Verdict| match verdict.label() {
                "pass" => "  +",
                "todo" => "  .",
                "unreadable" => "  ?",
                _ => "  x",
            };
            say!(
                "{student:width$} {passed:6}{}",
                verdicts.iter().map(mark).collect::<String>()
            )?;
        }
        say!("\n+ passed   x failed   . not done   ? unreadable\n")?;
        let key = (1..)
            .zip(self.exercises)
            .map(|(n, e)| format!("{n:3} {:20}", e.name));
        for line in key.collect::<Vec<_>>().chunks(4) {
            say!("{}", line.concat().trim_end())?;
        }
        for (index, note) in self.notes().enumerate() {
            say!("{}{note}", if index == 0 { "\n" } else { "" })?;
        }
        self.print_common_mistakes()
    }

    fn print_common_mistakes(&self) -> Result<()> {
        let mut mistakes: BTreeMap<&str, (BTreeSet<&str>, BTreeSet<&str>)> = BTreeMap::new();
        for (student, exercise, verdict) in self.results() {
            if !NOT_MISTAKES.contains(&verdict.label()) {
                let (students, exercises) = mistakes.entry(verdict.label()).or_default();
                students.insert(student);
                exercises.insert(&exercise.name);
            }
        }
        let mut mistakes = Vec::from_iter(mistakes);
        mistakes.sort_by_key(|(_, (students, _))| usize::MAX - students.len());
        if !mistakes.is_empty() {
            say!("\nMost common mistakes, by students who made them:")?;
        }
        for (mistake, (students, exercises)) in mistakes {
            let exercises = Vec::from_iter(exercises).join(", ");
            say!(
                "  {} of {}: {mistake} (in {exercises})",
                students.len(),
                self.students.len()
            )?;
        }
        Ok(())
    }

    pub fn print_json(&self) -> Result<()> {
        self.notes().for_each(|note| eprintln!("note: {note}"));
        for (student, exercise, verdict) in self.results() {
            let mut line = verdict.json(exercise);
            line["student"] = student.into();
            say!("{line}")?;
        }
        Ok(())
    }

    fn notes(&self) -> impl Iterator<Item = String> {
        self.students.iter().flat_map(|student| {
            let notes = student.notes.iter();
            notes.map(|note| files::printable(&format!("{}: {note}", student.name)))
        })
    }
}
