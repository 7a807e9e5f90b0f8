//! Checks on each save.

use std::cell::Cell;
use std::io::{self, IsTerminal};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;

use crate::args::Args;
use crate::checking::checker::Checker;
use crate::content::exercise::Exercise;
use crate::work::learner::Learner;

/// Looking at a few dozen files this often costs next to nothing, and works on every file system.
const INTERVAL: Duration = Duration::from_millis(10);
/// After this long without a save, the learner is reading or typing.
const LULL: Duration = Duration::from_secs(1);
const KEYS: &str = "Save the file to check it. Or type h (hint), r (run), s (skip), l (list) or q (quit), and Enter.";

/// Plain `cargo class`. A script gets one verdict, and no process that never ends.
pub fn resume(learner: &Learner) -> Result<()> {
    if io::stdin().is_terminal() && io::stdout().is_terminal() {
        return watch(learner);
    }
    check_from(learner, &learner.checker()?, learner.next()?).map(drop)
}

pub fn watch(learner: &Learner) -> Result<()> {
    let checker = learner.checker()?;
    let (keyboard, typed) = mpsc::channel();
    thread::spawn(move || {
        io::stdin()
            .lines()
            .map_while(Result::ok)
            .try_for_each(|line| keyboard.send(line))
    });
    let checked_at = Cell::new(None);
    let check = |exercise| {
        say!("\n{}\n", "-".repeat(80))?;
        let current = check_from(learner, &checker, exercise)?;
        say!("{KEYS}")?;
        checked_at.set(Some(Instant::now()));
        anyhow::Ok(current)
    };

    let mut seen = stamps(learner);
    let mut current = check(learner.next()?)?;
    loop {
        thread::sleep(INTERVAL);
        let now = stamps(learner);
        // A file that is gone or empty is in the middle of being saved.
        let saved = (0..now.len()).find(|&i| now[i] != seen[i] && matches!(now[i], Some((_, 1..))));
        if let Some(index) = saved {
            seen[index] = now[index];
            current = check(Some(&learner.catalog.exercises[index]))?;
        }
        if checked_at.get().is_some_and(|at| at.elapsed() > LULL) {
            checked_at.set(None);
            if let Some(exercise) = current.filter(|it| learner.folder.is_untouched(it)) {
                checker.warm_up(exercise)?;
            }
        }
        let Ok(line) = typed.try_recv() else { continue };
        match (line.trim(), current) {
            ("q" | "quit", _) => return Ok(()),
            ("l" | "list", _) => learner.list()?,
            ("h" | "hint", Some(exercise)) => learner.hint(Some(&exercise.name))?,
            ("r" | "run", Some(exercise)) => {
                learner.run(Some(&exercise.name), &Args::default())?;
            }
            ("s" | "skip", Some(exercise)) => {
                learner.folder.skip(&learner.catalog, exercise)?;
                current = check(learner.next()?)?;
            }
            _ => say!("{KEYS}")?,
        }
    }
}

/// Checks `exercise`. Returns the one to work on now: the same, or after a pass the next.
fn check_from<'a>(
    learner: &'a Learner,
    checker: &Checker,
    exercise: Option<&'a Exercise>,
) -> Result<Option<&'a Exercise>> {
    if let Some(exercise) = exercise {
        let verdict = learner.judge(checker, exercise)?;
        learner.show(exercise, &verdict)?;
        if !verdict.passed() {
            return Ok(Some(exercise));
        }
    }
    learner.announce_next()?;
    learner.next()
}

fn stamps(learner: &Learner) -> Vec<Option<(SystemTime, u64)>> {
    let stamp = |exercise| {
        let file = learner.folder.path_of(exercise).metadata().ok()?;
        Some((file.modified().ok()?, file.len()))
    };
    learner.catalog.exercises.iter().map(stamp).collect()
}
