//! How long an instructor waits for the grades.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::classroom::{Exercise, class, exercises};
use crate::{Options, report, timed};

/// What `scale` grades without `--only`.
const ONE_EXERCISE: &str = "read-loop";

pub fn grade(options: &Options) -> Result<()> {
    let (seconds, answers) = time(options.students, options.only.as_deref())?;
    let what = format!("grading {} students, {answers} answers", options.students);
    report::seconds(&what, seconds, 300.0);
    println!(
        "for each answer: {}",
        report::time(seconds / answers as f64)
    );
    Ok(())
}

pub fn scale(options: &Options) -> Result<()> {
    let only = options.only.as_deref().or(Some(ONE_EXERCISE));
    let (few, many) = (options.students, 10 * options.students);
    let (short, long) = (time(few, only)?.0, time(many, only)?.0);
    println!("grading {few} students: {short:.2} s");
    report::seconds(
        &format!("grading {many} students"),
        long,
        (1000.0 * short).round() / 100.0,
    );
    println!(
        "ten times the students take {:.1} times as long",
        long / short
    );
    Ok(())
}

/// Every answer is right, so that all its checks run, and unique, so that each is built. Returns
/// the seconds, and how many answers were graded.
fn time(students: usize, only: Option<&str>) -> Result<(f64, usize)> {
    eprintln!("grade, {students} students");
    let scratch = tempfile::tempdir()?;
    let (work, download) = (scratch.path().join("work"), scratch.path().join("download"));
    let exercises = exercises(&work)?;
    // The checker is built once for all exercises, which is not part of grading.
    class(&work).args(["check", ONE_EXERCISE]).output()?;
    for student in 1..=students {
        let folder = format!("student-{student:02}_{student}_assignsubmission_file/work/exercises");
        hand_in(&download.join(folder), student, &exercises)?;
    }
    let mut grade = class(&work);
    grade.args(["grade", "--json"]).arg(download);
    grade
        .arg("--gradebook")
        .arg(scratch.path().join("grades.csv"));
    grade.arg("--feedback").arg(scratch.path().join("feedback"));
    grade.args(only.map(|only| format!("--only={only}")));
    // The code is the course's own, and only Linux has a sandbox.
    if !cfg!(target_os = "linux") {
        grade.arg("--no-sandbox");
    }
    let (seconds, results) = timed(&mut grade)?;
    let (passed, all) = (
        results.matches(r#""passed":true"#).count(),
        results.lines().count(),
    );
    ensure!(
        passed == all && all >= students,
        "only {passed} of {all} passed"
    );
    Ok((seconds, all))
}

fn hand_in(folder: &Path, student: usize, exercises: &[Exercise]) -> Result<()> {
    fs::create_dir_all(folder)?;
    for Exercise { name, solution, .. } in exercises {
        let text = format!("// By student {student}.\n{solution}");
        fs::write(folder.join(format!("{name}.rs")), text)?;
    }
    Ok(())
}
