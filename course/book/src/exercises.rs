//! The table of exercises that ends a chapter, read from the classroom's own folders.

use anyhow::{Context, Result};
use classroom::content::exercise::Exercise;
use classroom::files;

use crate::course::Course;
use crate::html::{escape, inline};

const FOLDER: &str = "course/classroom/exercises";

/// `wanted` has parts of the course, such as `v3`, or names of exercises.
pub fn render(course: &Course, wanted: &[&str]) -> Result<String> {
    let mut exercises = Vec::new();
    for folder in files::list(&course.root.join(FOLDER))? {
        let exercise = Exercise::load(&folder).with_context(|| files::shown(&folder));
        exercises.extend(folder.is_dir().then_some(exercise).transpose()?);
    }
    exercises.retain(|it| wanted.contains(&&it.step[..]) || wanted.contains(&&it.name[..]));
    exercises.sort_by_key(|exercise| exercise.order);
    let first = exercises.first();
    let step = &first
        .with_context(|| format!("{FOLDER} has no exercise for {wanted:?}"))?
        .step;

    let row = |exercise: &Exercise| {
        let name = escape(&exercise.name);
        format!(
            "<tr id=\"exercise-{name}\"><td><code>{name}</code></td><td>{} {}</td><td>{}</td></tr>",
            inline(&exercise.title),
            if exercise.core {
                "<span class=\"badge is-core\">core</span>"
            } else {
                ""
            },
            exercise.minutes,
        )
    };
    Ok(format!(
        "<p>Run <code>cargo class start {step}</code> to move to these, then <code>cargo class</code>. \
         If time is short, do the core ones.</p><div class=\"table-wrapper\"><table><thead><tr>\
         <th>Name</th><th>Exercise</th><th>Minutes, roughly</th></tr></thead><tbody>{}</tbody></table></div>",
        exercises.iter().map(row).collect::<String>(),
    ))
}
