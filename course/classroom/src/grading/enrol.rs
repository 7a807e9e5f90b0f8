//! Finds each student on the roster. Where two would fit, it says so and does not guess.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};

use crate::grading::clues::{self, By};
use crate::grading::download::Download;
use crate::grading::roster::Entry;
use crate::grading::student::Student;
use crate::grading::text::some_of;

/// A student who fits an entry.
#[derive(Clone, Copy)]
struct Claim {
    student: usize,
    by: By,
    fits_others: bool,
}

/// The roster's students in its order, and then those who are not on it.
pub fn enrol(download: Download, roster: &[Entry]) -> Result<Vec<Student>> {
    let Download { students, strays } = download;
    let tries = claims(&strays, roster);
    let claims = claims(&students, roster);
    let claiming = BTreeSet::from_iter(claims.iter().flatten().map(|claim| claim.student));
    let unknown = (0..students.len()).filter(|at| !claiming.contains(at));
    let unknown = Vec::from_iter(unknown.map(|at| students[at].name.clone()));
    ensure!(
        !claiming.is_empty(),
        "nobody on the roster fits any of the hand-ins, which are from {}. It needs a column \
         with those names or their IDs.",
        some_of(&unknown, 5)
    );

    let mut students = Vec::from_iter(students.into_iter().map(Some));
    let mut rows = Vec::new();
    for ((entry, claims), tries) in roster.iter().zip(claims).zip(tries) {
        let mut row = Student::default();
        match claims[..] {
            [] if !tries.is_empty() => {
                row.trouble = strays[tries[0].student].trouble.clone();
                row.place = strays[tries[0].student].place.clone();
                row.warnings.extend(row.trouble.clone());
            }
            [] if unknown.is_empty() => row.notes.push("nothing was handed in".into()),
            [] => row.warnings.push(format!(
                "nothing was handed in, unless as {}",
                some_of(&unknown, 3)
            )),
            [
                Claim {
                    student,
                    by,
                    fits_others: false,
                },
            ] => {
                row = students[student].take().unwrap_or_default();
                row.warnings.extend(doubt(by, &row, entry));
            }
            _ => {
                let others = claims.iter().filter_map(|it| students[it.student].as_ref());
                let places = some_of(&Vec::from_iter(others.map(|it| &it.place)), 5);
                row.warnings
                    .push(format!("the roster cannot tell whose these are: {places}"));
                row.trouble = Some("a hand-in fits more than one student, or two fit one".into());
            }
        }
        row.name = entry.name.clone();
        row.id = entry.ids.first().cloned().or(row.id);
        rows.push(row);
    }
    for mut student in students.into_iter().flatten() {
        let warning = format!("{} is matched with nobody on the roster", student.place);
        student.warnings.push(warning);
        rows.push(student);
    }
    Ok(rows)
}

/// For each entry, those who fit it best.
fn claims(students: &[Student], roster: &[Entry]) -> Vec<Vec<Claim>> {
    let mut index = BTreeMap::<_, BTreeSet<_>>::new();
    for (at, entry) in roster.iter().enumerate() {
        for clue in clues::of_entry(entry) {
            index.entry(clue).or_default().insert(at);
        }
    }
    let mut all = vec![Vec::new(); roster.len()];
    for (student, clues) in students.iter().map(clues::of_student).enumerate() {
        if let Some((&(by, _), entries)) = clues.iter().find_map(|it| index.get_key_value(it)) {
            let fits_others = entries.len() > 1;
            for entry in entries {
                all[*entry].push(Claim {
                    student,
                    by,
                    fits_others,
                });
            }
        }
    }
    for claims in &mut all {
        let surest = claims.iter().map(|claim| claim.by).min();
        claims.retain(|claim| Some(claim.by) == surest);
    }
    all
}

fn doubt(by: By, student: &Student, entry: &Entry) -> Option<String> {
    let name = &student.name;
    let has_name = entry.ids.first() != Some(&entry.name);
    let is_clone = student.id.as_ref().is_some_and(|id| name.ends_with(id));
    match by {
        By::Id if has_name && !is_clone => {
            Some(format!("the ID fits, but the download says {name}"))
        }
        By::OwnWord => Some(format!(
            "the file's name or content fits, but the download says {name}"
        )),
        _ => None,
    }
}
