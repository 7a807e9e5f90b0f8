//! `cargo class verify`: tests the tests.

use anyhow::Result;

use crate::checking::checker::{Checker, Mode};
use crate::checking::verdict::Verdict;
use crate::content::exercise::Exercise;
use crate::parallel;

struct Case<'a> {
    exercise: &'a Exercise,
    what: &'a str,
    code: String,
    expected: &'a str,
    says: &'a str,
    /// Learners read the starter and the solution, so those must be free of warnings.
    published: bool,
}

impl Case<'_> {
    fn complaint(&self, verdict: &Verdict) -> Option<String> {
        let (actual, expected) = (verdict.label(), self.expected);
        if !verdict.is(expected) {
            return Some(format!("got {actual}, not {expected}"));
        }
        let words = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
        if !words(&verdict.message()).contains(&words(self.says)) {
            return Some(format!("does not say \"{}\"", self.says));
        }
        (self.published && !verdict.warnings.is_empty()).then(|| "has warnings".to_owned())
    }
}

pub fn verify(exercises: &[&Exercise]) -> Result<bool> {
    let mut cases = Vec::new();
    for exercise in exercises {
        let mut add = |what, code, expected, says, published| {
            cases.push(Case {
                exercise,
                what,
                code,
                expected,
                says,
                published,
            });
        };
        let unsolved = exercise.bug.as_deref().unwrap_or("todo");
        add("the starter", exercise.starter()?, unsolved, "", true);
        if let Some(solution) = exercise.solution()? {
            add("the solution", solution, "pass", "", true);
        }
        for answer in &exercise.answers {
            add(
                &answer.why,
                exercise.answer(answer)?,
                &answer.verdict,
                &answer.says,
                false,
            );
        }
    }

    let checker = Checker::new(Mode::Isolated)?;
    exercises.iter().try_for_each(|it| checker.vet(it))?;
    let verdicts = parallel::map("Verifying", &cases, |case| {
        checker.check(case.exercise, &case.code)
    })?;
    let mut sound = 0;
    for (case, verdict) in cases.iter().zip(&verdicts) {
        match case.complaint(verdict) {
            None => sound += 1,
            Some(complaint) => {
                let message = textwrap::indent(&verdict.message(), "    ");
                say!(
                    "{}, {}: {complaint}\n{message}\n",
                    case.exercise.name,
                    case.what
                )?;
            }
        }
    }
    say!(
        "{sound} of {} starters, solutions and answers got the verdict they should.",
        cases.len()
    )?;
    Ok(sound == cases.len())
}
