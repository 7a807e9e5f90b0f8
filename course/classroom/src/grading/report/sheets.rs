//! The results as CSV: a row for each result, or for each student.

use anyhow::Result;

use crate::checking::verdict::Verdict;
use crate::grading::report::{Report, passes};

/// Without it, Excel takes the file for one in the machine's own encoding.
const BOM: &str = "\u{feff}";

impl Report<'_> {
    pub(super) fn csv(&self) -> Result<Vec<u8>> {
        let plain = self.students.iter().all(|student| student.name.is_ascii());
        let mut csv = csv::Writer::from_writer(Vec::from(if plain { "" } else { BOM }));
        csv.write_record(["student", "name", "passed", "diagnosis"])?;
        for (student, exercise, verdict) in self.results() {
            let diagnosis = verdict.diagnosis.as_deref().unwrap_or_default();
            let passed = verdict.passed().to_string();
            csv.write_record([&as_text(student), &exercise.name, &passed, diagnosis])?;
        }
        Ok(csv.into_inner()?)
    }

    pub(super) fn gradebook(&self) -> Result<Vec<u8>> {
        let mut csv = csv::Writer::from_writer(Vec::from(BOM));
        let names = self.exercises.iter().map(|exercise| exercise.name.as_str());
        csv.write_record(
            ["id", "student"]
                .into_iter()
                .chain(names)
                .chain(["total", "notes"]),
        )?;
        for (student, verdicts) in self.rows() {
            let id = student.id.as_ref().unwrap_or(&student.name);
            let mut row = vec![no_formula(id), no_formula(&student.name)];
            // What could not be read has not earned a 0.
            let is_unread = |verdict: &Verdict| verdict.label() == "unreadable";
            row.extend(verdicts.iter().map(|verdict| match is_unread(verdict) {
                true => String::new(),
                false => u8::from(verdict.passed()).to_string(),
            }));
            row.push(match verdicts.iter().all(is_unread) {
                true => String::new(),
                false => passes(verdicts).to_string(),
            });
            let notes = [&student.warnings[..], &student.notes].concat();
            row.push(no_formula(&notes.join(". ")));
            csv.write_record(row)?;
        }
        Ok(csv.into_inner()?)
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

/// The same, but an ID stays as it is, for the program that imports it.
fn no_formula(text: &str) -> String {
    let part = |part: &str| match part
        .trim_start_matches([' ', '"'])
        .starts_with(['=', '+', '-', '@'])
    {
        true => format!("'{part}"),
        false => part.to_owned(),
    };
    Vec::from_iter(text.split(';').map(part)).join(";")
}
