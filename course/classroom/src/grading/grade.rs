//! `cargo class grade`: checks a whole class against the instructor's own copy of the exercises.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::args::Args;
use crate::checking::answer::Answer;
use crate::checking::checker::{Checker, Mode};
use crate::checking::verdict::Verdict;
use crate::content::catalog::Catalog;
use crate::grading::gradebook::{Gradebook, Row};
use crate::grading::handin::{self, Submission};
use crate::{files, parallel};

pub fn grade(catalog: &Catalog, paths: &[PathBuf], args: &Args) -> Result<()> {
    if let Some(csv) = &args.csv {
        // `--csv *.json` must not overwrite the first student's answers.
        let is_csv = csv
            .extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("csv"));
        ensure!(
            is_csv,
            "--csv takes a file name that ends in .csv, not {}",
            csv.display()
        );
    }
    let checker = Checker::new(match args.no_sandbox {
        true => Mode::Isolated,
        false => Mode::Sandboxed,
    })?;
    let submissions = read_all(catalog, paths)?;
    let exercises = &catalog.exercises;

    // A starter is not worth a build, and neither is an answer that we have seen before.
    let starters: Vec<_> = exercises
        .iter()
        .map(|e| e.starter())
        .collect::<Result<_>>()?;
    let distinct: BTreeSet<(usize, &String)> = submissions
        .iter()
        .flat_map(|submission| submission.answers.iter().flatten().enumerate())
        .filter_map(|(index, answer)| Some((index, answer.as_ref().ok()?)))
        .filter(|(index, text)| !handin::is_starter(&starters[*index], text))
        .collect();
    let distinct = Vec::from_iter(distinct);
    prove_the_checker(&checker, catalog)?;
    let verdicts = parallel::map("Grading", &distinct, |(index, text)| {
        checker.check(&exercises[*index], text)
    })?;
    let verdicts: BTreeMap<_, _> = distinct.into_iter().zip(verdicts).collect();

    let verdict = |(index, answer): (usize, &Answer)| match answer {
        Ok(text) => verdicts
            .get(&(index, text))
            .cloned()
            .unwrap_or_else(|| *handin::not_attempted()),
        Err(verdict) => (**verdict).clone(),
    };
    let row = |submission: &Submission| Row {
        student: submission.student.clone(),
        verdicts: match &submission.answers {
            Ok(answers) => answers.iter().enumerate().map(verdict).collect(),
            Err(error) => {
                let detail = files::printable(&format!("{error:#}"));
                eprintln!("warning: {detail}");
                vec![Verdict::failed("unreadable", detail); exercises.len()]
            }
        },
    };
    let rows = submissions.iter().map(row).collect();
    let gradebook = Gradebook { exercises, rows };
    let saved = args
        .csv
        .as_deref()
        .map_or(Ok(()), |path| gradebook.write_csv(path));
    match args.json {
        true => gradebook.print_json()?,
        false => gradebook.print_table()?,
    }
    saved
}

/// A linker that the sandbox hides would otherwise fail the whole class.
fn prove_the_checker(checker: &Checker, catalog: &Catalog) -> Result<()> {
    for exercise in &catalog.exercises {
        if let Some(solution) = exercise.solution()? {
            let verdict = checker.check(exercise, &solution)?;
            let (name, message) = (&exercise.name, verdict.message());
            ensure!(
                verdict.passed(),
                "even the solution of `{name}` fails here:\n{message}"
            );
            break;
        }
    }
    Ok(())
}

fn read_all(catalog: &Catalog, paths: &[PathBuf]) -> Result<Vec<Submission>> {
    let paths: Vec<_> = paths.iter().flat_map(|path| submissions_in(path)).collect();
    let mut submissions: Vec<_> = paths
        .iter()
        .map(|path| Submission::read(path, catalog))
        .collect();
    // Anybody can pack under any name, so two of one name stay two rows.
    let names: Vec<_> = submissions.iter().map(|s| s.student.clone()).collect();
    for (submission, path) in submissions.iter_mut().zip(&paths) {
        if names
            .iter()
            .filter(|name| **name == submission.student)
            .count()
            > 1
        {
            submission.student += &files::printable(&format!(" ({})", path.display()));
        }
    }
    Ok(submissions)
}

/// A folder of packed files stands for them all, since not every shell expands `*`.
fn submissions_in(path: &Path) -> Vec<PathBuf> {
    let mut packs = files::list(path).unwrap_or_default();
    packs.retain(|pack| pack.extension().is_some_and(|end| end == "json") && !pack.is_symlink());
    if packs.is_empty() || path.join("exercises").is_dir() {
        return vec![path.to_owned()];
    }
    packs
}
