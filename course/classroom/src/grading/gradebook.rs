//! A class's results, as a table, as CSV and as JSON lines.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::Result;

use crate::checking::verdict::Verdict;
use crate::content::exercise::Exercise;
use crate::files;

/// Diagnoses that say nothing about what the class misunderstood.
const NOT_MISTAKES: [&str; 3] = ["pass", "todo", "unreadable"];

pub struct Gradebook<'a> {
    pub exercises: &'a [Exercise],
    pub rows: Vec<Row>,
}

pub struct Row {
    pub student: String,
    /// One for each exercise.
    pub verdicts: Vec<Verdict>,
}

impl Gradebook<'_> {
    fn results(&self) -> impl Iterator<Item = (&str, &Exercise, &Verdict)> {
        self.rows.iter().flat_map(|row| {
            let pairs = self.exercises.iter().zip(&row.verdicts);
            pairs.map(|(exercise, verdict)| (row.student.as_str(), exercise, verdict))
        })
    }

    pub fn print_table(&self) -> Result<()> {
        let names = self.rows.iter().map(|row| row.student.chars().count());
        let width = names.max().unwrap_or(0).max("student".len());
        let numbers: String = (1..=self.exercises.len())
            .map(|n| format!("{n:3}"))
            .collect();
        say!("{:width$} passed{numbers}", "student")?;
        for Row { student, verdicts } in &self.rows {
            let passed = verdicts.iter().filter(|verdict| verdict.passed()).count();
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
        say!("\n+ passed   x failed   . not done   ? submission unreadable\n")?;
        let key = (1..)
            .zip(self.exercises)
            .map(|(n, e)| format!("{n:3} {:20}", e.name));
        for line in key.collect::<Vec<_>>().chunks(4) {
            say!("{}", line.concat().trim_end())?;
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
                self.rows.len()
            )?;
        }
        Ok(())
    }

    pub fn print_json(&self) -> Result<()> {
        for (student, exercise, verdict) in self.results() {
            let mut line = verdict.json(exercise);
            line["student"] = student.into();
            say!("{line}")?;
        }
        Ok(())
    }

    pub fn write_csv(&self, path: &Path) -> Result<()> {
        // Without a BOM, Excel misreads accents.
        let plain = self.rows.iter().all(|row| row.student.is_ascii());
        let mut csv = csv::Writer::from_writer(Vec::from(if plain { "" } else { "\u{feff}" }));
        csv.write_record(["student", "name", "passed", "diagnosis"])?;
        for (student, exercise, verdict) in self.results() {
            let diagnosis = verdict.diagnosis.as_deref().unwrap_or_default();
            let passed = verdict.passed().to_string();
            csv.write_record([&as_text(student), &exercise.name, &passed, diagnosis])?;
        }
        files::write(&std::path::absolute(path)?, csv.into_inner()?)
    }
}

/// A spreadsheet would run `=1+1` and drop the zeros of `007`. Where the list separator is a
/// semicolon it would also start a new cell at one, and that cell could be a formula.
fn as_text(name: &str) -> String {
    let quote = if name.starts_with(char::is_alphabetic) {
        ""
    } else {
        "'"
    };
    format!("{quote}{}", name.replace(';', ";'"))
}
