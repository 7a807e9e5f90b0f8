//! `cargo class grade`: checks a whole class against the instructor's own copy of the exercises.

use std::path::PathBuf;

use anyhow::Result;

use crate::args::Args;
use crate::checking::checker::{Checker, Mode};
use crate::content::catalog::Catalog;
use crate::content::exercise::Exercise;
use crate::files;
use crate::grading::report::{Outputs, Report};
use crate::grading::student::{self, Student};
use crate::grading::{download, enrol, judge, roster, text};

pub fn grade(catalog: &Catalog, paths: &[PathBuf], args: &Args) -> Result<()> {
    // All that can be refused is refused before the long wait.
    let exercises = catalog.only(&args.only)?;
    let outputs = Outputs::new(args)?;
    let roster = args.roster.as_deref().map(roster::read).transpose()?;
    let own = [&args.roster, &args.csv, &args.gradebook, &args.feedback];
    let own = own.into_iter().flatten().chain(&args.exercises);
    let own = Vec::from_iter(own.filter_map(|path| path.canonicalize().ok()));
    let download = download::read(paths, catalog, &own)?;
    let mut students = match roster {
        Some(roster) => enrol::enrol(download, &roster)?,
        None => download.students,
    };
    student::tell_apart(&mut students);

    let checker = Checker::new(match args.no_sandbox {
        true => Mode::Isolated,
        false => Mode::Sandboxed,
    })?;
    let verdicts = judge::judge(&checker, &exercises, &students)?;
    for student in &mut students {
        let answers = exercises
            .iter()
            .filter_map(|it| student.answers.get(&it.name));
        student
            .warnings
            .extend(answers.filter_map(|answer| answer.clone().err()));
        for warning in student
            .warnings
            .iter()
            .chain(&not_graded(student, catalog, &exercises))
        {
            eprintln!("warning: {}: {}", student.name, files::printable(warning));
        }
    }
    let report = Report {
        exercises: &exercises,
        students: &students,
        verdicts: &verdicts,
    };
    // The files first, for a `| head` that stops reading. The grades are shown in any case.
    let saved = outputs.write(&report);
    let shown = match args.json {
        true => report.print_json(),
        false => report.print_table(),
    };
    saved.and(shown)
}

fn not_graded(student: &Student, catalog: &Catalog, graded: &[&Exercise]) -> Vec<String> {
    let names = student.answers.keys();
    let names = names.filter(|name| graded.iter().all(|it| it.name != **name));
    let (known, unknown): (Vec<_>, Vec<_>) =
        names.partition(|name| catalog.exercises.iter().any(|it| it.name == **name));
    let warning = |(names, why): (Vec<&String>, &str)| {
        let names = Vec::from_iter(names.iter().map(|name| format!("`{}`", text::line(name))));
        let place = &student.place;
        (!names.is_empty()).then(|| format!("{place} answers {}, {why}", text::some_of(&names, 8)))
    };
    let groups = [
        (unknown, "which needs its --exercises DIR"),
        (known, "which --only leaves out"),
    ];
    groups.into_iter().filter_map(warning).collect()
}
