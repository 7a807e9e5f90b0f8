//! Puts what the lens has seen of a stuck answer in terms of the learner's file.

use lens::{Place, Report};

use crate::content::exercise::Exercise;

/// Where each task waits. The checks' own lines are left out, and so are tasks that have no other.
/// `shown` is the answer's file as the learner knows it.
pub fn describe(mut report: Report, exercise: &Exercise, answer: &str, shown: &str) -> String {
    let modules = exercise.surroundings(answer, "", "").unwrap_or_default();
    let is_known = |place: &mut Place| {
        if place.file.ends_with(&exercise.file()) {
            place.file = shown.to_owned();
            return true;
        }
        place.file = place.file_name().to_owned();
        modules
            .iter()
            .any(|(name, _)| *name == place.file && name != "main.rs")
    };
    report.tasks.retain_mut(|task| {
        task.waits_at.retain_mut(is_known);
        is_known(&mut task.spawned_at) || !task.waits_at.is_empty()
    });
    let code = |place: &Place| {
        let line = answer.lines().nth(place.line.checked_sub(1)? as usize)?;
        (place.file == shown).then(|| line.trim().chars().take(200).collect())
    };
    report.describe_tasks(code).trim_end().to_owned()
}
