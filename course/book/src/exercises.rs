//! The table of exercises that ends a chapter, read from the classroom's own folders.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::course::{Course, files_under};
use crate::html::{escape, inline};

const FOLDER: &str = "course/classroom/exercises";

#[derive(Deserialize)]
struct Exercise {
    title: String,
    step: String,
    minutes: u32,
    #[serde(default)]
    order: u32,
    #[serde(default)]
    core: bool,
}

pub fn render(course: &Course, step: &str) -> Result<String> {
    let mut exercises = Vec::new();
    for file in files_under(&course.root.join(FOLDER)) {
        let Some(name) = file.strip_suffix("/exercise.toml") else {
            continue;
        };
        let path = format!("{FOLDER}/{file}");
        let exercise: Exercise = toml::from_str(&course.read(&path)?).context(path)?;
        if exercise.step == step {
            exercises.push((escape(name), exercise));
        }
    }
    ensure!(!exercises.is_empty(), "{FOLDER} has no exercise for {step}");
    exercises.sort_by_key(|(_, exercise)| exercise.order);

    let row = |(name, exercise): &(String, Exercise)| {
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
