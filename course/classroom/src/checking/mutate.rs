//! `cargo class mutate`: finds the slips that an exercise's checks let through.

use anyhow::{Result, ensure};

use crate::checking::checker::{Checker, Mode};
use crate::content::exercise::Exercise;
use crate::content::mutation;
use crate::parallel;

/// Returns whether every mutant that compiles is caught, or is listed as equivalent.
pub fn mutate(exercises: &[&Exercise]) -> Result<bool> {
    let checker = Checker::new(Mode::Isolated)?;
    let mut mutants = Vec::new();
    let made = parallel::map("Checking the solutions", exercises, |exercise| {
        let Some(solution) = exercise.solution()? else {
            return Ok(Vec::new());
        };
        // Checks that fail everything would catch every mutant.
        let passed = checker.check(exercise, &solution)?.passed();
        let name = &exercise.name;
        ensure!(
            passed,
            "`{name}` fails its own checks: see `cargo class verify {name}`"
        );
        mutation::mutants(&solution, &exercise.starter()?)
    })?;
    for (exercise, made) in exercises.iter().zip(made) {
        mutants.extend(made.into_iter().map(|mutant| (exercise, mutant)));
    }
    let verdicts = parallel::map("Mutating", &mutants, |(exercise, mutant)| {
        checker.check(exercise, &mutant.code)
    })?;

    let (mut missed, mut stale) = (0, 0);
    for exercise in exercises {
        let passing = mutants.iter().zip(&verdicts);
        let passing =
            passing.filter(|((of, _), verdict)| of.name == exercise.name && verdict.passed());
        let passing: Vec<_> = passing.map(|((_, mutant), _)| &mutant.name).collect();
        let listed: Vec<_> = exercise.equivalent.keys().collect();
        for name in passing.iter().filter(|name| !listed.contains(name)) {
            say!("{} lets this through: {name}", exercise.name)?;
            missed += 1;
        }
        for name in listed.iter().filter(|name| !passing.contains(name)) {
            say!(
                "{} lists this as equivalent, but no such mutant passes: {name}",
                exercise.name
            )?;
            stale += 1;
        }
    }
    let count = |label| verdicts.iter().filter(|it| it.label() == label).count();
    let (built, passed) = (verdicts.len() - count("compile-error"), count("pass"));
    let (caught, equivalent) = (built - passed, passed - missed);
    say!(
        "{built} mutants compile: {caught} caught, {equivalent} equivalent, {missed} let through."
    )?;
    if missed > 0 {
        say!(
            "Add a check for each. If one is as right as the solution, say why in exercise.toml:\n\n\
             [equivalent]\n'THE TEXT AFTER \"through:\"' = \"why it is right too\""
        )?;
    }
    Ok(missed + stale == 0)
}
