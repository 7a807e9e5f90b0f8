//! One row of the gradebook, before it is graded.

use std::collections::BTreeMap;

/// By exercise, the text of an attempt, or why it cannot be read.
pub type Answers = BTreeMap<String, Result<String, String>>;

#[derive(Default)]
pub struct Student {
    pub name: String,
    /// As the roster has it, or else the download.
    pub id: Option<String>,
    /// What else the student is called: in a packed file, or by a file's name.
    pub aliases: Vec<String>,
    /// Where the hand-in is.
    pub place: String,
    pub answers: Answers,
    /// Why the answers that we lack may have been handed in all the same.
    pub trouble: Option<String>,
    /// What the instructor and the student should both know, such as which upload counts.
    pub notes: Vec<String>,
    /// What the instructor should look into.
    pub warnings: Vec<String>,
}

/// Adds to each name that two students share what tells them apart.
pub fn tell_apart(students: &mut [Student]) {
    let mut counts = BTreeMap::<String, usize>::new();
    for student in &*students {
        *counts.entry(student.name.clone()).or_default() += 1;
    }
    for student in students.iter_mut().filter(|it| counts[&it.name] > 1) {
        student.name += &format!(" ({})", student.id.as_ref().unwrap_or(&student.place));
    }
}
