//! `cargo class handout`: an instructor's exercises, as students may have them.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::args::Args;
use crate::checking::checker::{Checker, Mode};
use crate::content::catalog::Catalog;
use crate::content::exercise::Exercise;
use crate::files;
use crate::grading::judge;

/// The keys of exercise.toml that quote the solution or change it.
const TELLING: [&str; 3] = ["starter", "answer", "equivalent"];

pub fn handout(catalog: &Catalog, dir: &Path, args: &Args) -> Result<()> {
    let mut chosen = catalog.only(&args.only)?;
    chosen.retain(|exercise| !exercise.is_bundled());
    ensure!(
        !chosen.is_empty(),
        "`handout` is for your own exercises: name their folder with --exercises DIR"
    );

    let mut written = Vec::new();
    let mut next = 0;
    while let Some(&exercise) = chosen.get(next) {
        next += 1;
        let folder = dir.join(&exercise.name);
        let is_handout = Exercise::load(&folder).is_ok_and(|earlier| earlier.handout);
        let secrets = ["solution.rs", "private.rs"].map(|file| folder.join(file).exists());
        ensure!(
            !folder.exists() || is_handout && secrets == [false; 2],
            "{} is there, and is not an earlier handout; name another folder",
            files::shown(&folder)
        );
        // First, so that a folder is known for a handout even if we are interrupted.
        written.push((folder.join("exercise.toml"), description(exercise)?));
        written.push((folder.join("starter.rs"), exercise.starter_code()?));
        written.push((folder.join("checks.rs"), exercise.checks()?));

        let Some(given) = &exercise.given else {
            continue;
        };
        let neighbour = exercise.dir.with_file_name(given);
        match catalog.exercises.iter().find(|it| it.dir == neighbour) {
            Some(first) if chosen.iter().any(|it| it.name == first.name) => {}
            Some(first) => chosen.push(first),
            // A folder that is no exercise holds code for all to use.
            None => {
                let (code, copy) = (
                    files::read(&neighbour.join("solution.rs"))?,
                    dir.join(given),
                );
                let is_taken = copy.join("exercise.toml").exists();
                ensure!(!is_taken, "{} is another exercise", files::shown(&copy));
                written.push((copy.join("solution.rs"), code));
            }
        }
    }
    let (mut solved, mut solutions) = (Vec::new(), Vec::new());
    for exercise in &chosen {
        if let Some(solution) = exercise.solution()? {
            solved.push(*exercise);
            solutions.push(solution);
        }
    }
    judge::prove(&Checker::new(Mode::Isolated)?, &solved, &solutions)?;
    for (path, text) in written {
        files::write(&path, text)?;
    }
    let names = Vec::from_iter(chosen.iter().map(|exercise| exercise.name.as_str()));
    Ok(say!(
        "Wrote {} to {}.\nEach checks.rs is in it, and no private.rs. Students run `cargo class init --exercises DIR`.",
        names.join(", "),
        files::shown(dir)
    )?)
}

/// Written anew, which also drops the comments.
fn description(exercise: &Exercise) -> Result<String> {
    let text = files::read(&exercise.dir.join("exercise.toml"))?;
    let mut keys: toml::Table = toml::from_str(&text)?;
    keys.retain(|key, _| !TELLING.contains(&key));
    keys.insert("handout".into(), true.into());
    toml::to_string(&keys).context("cannot write exercise.toml")
}
