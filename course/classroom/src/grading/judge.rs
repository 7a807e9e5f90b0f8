//! Proves the exercises, and then gives each answer its verdict.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::checking::checker::Checker;
use crate::checking::verdict::Verdict;
use crate::content::exercise::Exercise;
use crate::grading::student::Student;
use crate::parallel;

/// No check gives up on an answer sooner than this.
const PATIENCE: Duration = Duration::from_millis(800);

/// For each student, a verdict on each exercise.
pub fn judge(
    checker: &Checker,
    exercises: &[&Exercise],
    students: &[Student],
) -> Result<Vec<Vec<Verdict>>> {
    let solutions = exercises.iter().map(|exercise| {
        let name = &exercise.name;
        exercise.solution()?.with_context(|| {
            format!(
                "`{name}` has no solution to prove its checks on. Grade with your own copy of \
                 it and not the handout, give it a solution.rs, or leave it out with --only."
            )
        })
    });
    let solutions = solutions.collect::<Result<Vec<_>>>()?;
    let mut verdicts = prove(checker, exercises, &solutions)?;

    let answers = students.iter().flat_map(|student| {
        let answers = exercises.iter().map(|it| student.answers.get(&it.name));
        answers
            .enumerate()
            .filter_map(|(index, it)| Some((index, it?.as_ref().ok()?)))
    });
    let new = BTreeSet::from_iter(answers.filter(|answer| !verdicts.contains_key(answer)));
    verdicts.extend(check_all(checker, "Grading", exercises, new)?);

    let row = |student: &Student| {
        let verdict = |(index, exercise): (usize, &&Exercise)| match (
            student.answers.get(&exercise.name),
            &student.trouble,
        ) {
            (Some(Ok(text)), _) => verdicts[&(index, text)].clone(),
            (Some(Err(cause)), _) | (None, Some(cause)) => Verdict::failed("unreadable", cause),
            (None, None) => Verdict::failed("todo", "It was not attempted."),
        };
        exercises.iter().enumerate().map(verdict).collect()
    };
    Ok(students.iter().map(row).collect())
}

/// Fails unless each exercise passes its solution, and is fair to other answers.
pub fn prove<'a>(
    checker: &Checker,
    exercises: &[&Exercise],
    solutions: &'a [String],
) -> Result<BTreeMap<(usize, &'a String), Verdict>> {
    let verdicts = check_all(checker, "Proving", exercises, solutions.iter().enumerate())?;
    for ((index, _), verdict) in &verdicts {
        ensure!(
            verdict.passed(),
            "nothing is written, because even the solution of `{}` fails here:\n\n{}",
            exercises[*index].name,
            verdict.evidence()
        );
        checker.vet(exercises[*index])?;
    }
    Ok(verdicts)
}

/// Each answer is the index of its exercise, and its text.
fn check_all<'a>(
    checker: &Checker,
    doing: &str,
    exercises: &[&Exercise],
    answers: impl IntoIterator<Item = (usize, &'a String)>,
) -> Result<BTreeMap<(usize, &'a String), Verdict>> {
    let answers = Vec::from_iter(answers);
    let check = |(index, text): &(usize, &String)| checker.check(exercises[*index], text);
    let first = parallel::map(doing, &answers, check)?;
    let mut verdicts = BTreeMap::new();
    for (answer, mut verdict) in answers.into_iter().zip(first) {
        // The answer beside it may have taken the cores or the memory, so it gets a turn alone.
        let is_timed_out = !verdict.passed() && verdict.took > PATIENCE;
        if is_timed_out || verdict.doubtful && verdict.topic.is_none() {
            verdict = check(&answer)?;
        }
        verdicts.insert(answer, verdict);
    }
    Ok(verdicts)
}
