//! A class's results: on the terminal, for spreadsheets, and for each student.

mod feedback;
mod outputs;
mod sheets;
mod table;

use crate::checking::verdict::Verdict;
use crate::content::exercise::Exercise;
use crate::grading::student::Student;

pub use outputs::Outputs;

pub struct Report<'a> {
    pub exercises: &'a [&'a Exercise],
    pub students: &'a [Student],
    /// For each student, one for each exercise.
    pub verdicts: &'a [Vec<Verdict>],
}

impl Report<'_> {
    fn rows(&self) -> impl Iterator<Item = (&Student, &Vec<Verdict>)> {
        self.students.iter().zip(self.verdicts)
    }

    fn results(&self) -> impl Iterator<Item = (&str, &Exercise, &Verdict)> {
        self.rows().flat_map(|(student, verdicts)| {
            let pairs = self.exercises.iter().zip(verdicts);
            pairs.map(|(exercise, verdict)| (student.name.as_str(), *exercise, verdict))
        })
    }
}

fn passes(verdicts: &[Verdict]) -> usize {
    verdicts.iter().filter(|verdict| verdict.passed()).count()
}
