//! Finds each student on the roster. Where two would fit, it says so and does not guess.

use std::collections::{BTreeMap, BTreeSet};

use crate::grading::roster::Entry;
use crate::grading::student::Student;
use crate::grading::text::{self, key, plain_key};

/// What a student and an entry can have in common, from the surest down.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum By {
    IdAndName,
    /// A name or an ID, whichever it is.
    Called,
    Unaccented,
    /// Moodle's numbers are not the school's, so one can be equal by chance.
    Id,
    /// The end of a clone's name, a number in a name, or what a packed file says.
    Hint,
}

type Clue = (By, String);

/// A name with each of its words in front: Canvas writes `lastfirst`, and rosters `Last, First`.
fn turns(name: &str) -> Vec<String> {
    let words = Vec::from_iter(name.split([' ', ',']).filter(|word| !word.is_empty()));
    (0..words.len())
        .map(|at| [&words[at..], &words[..at]].concat().concat())
        .collect()
}

fn both(id: &str, name: &str) -> Clue {
    (By::IdAndName, format!("{id} {}", plain_key(name)))
}

fn clues_of_entry(entry: &Entry) -> Vec<Clue> {
    let (mut clues, names) = (Vec::new(), turns(&entry.name));
    // `Participant 123` is Moodle's 123, and `student-01@example.com` is student-01.
    let short = |id: &String| {
        let number = id.rsplit_once(' ').map(|(_, number)| number);
        let number = number.filter(|it| it.parse::<u64>().is_ok());
        key(number.or(id.split('@').next()).unwrap_or(id))
    };
    for id in entry.ids.iter().flat_map(|id| [key(id), short(id)]) {
        clues.extend(names.iter().map(|name| both(&id, name)));
        clues.extend([By::Called, By::Id, By::Hint].map(|by| (by, id.clone())));
    }
    for name in &names {
        clues.extend([By::Called, By::Hint].map(|by| (by, key(name))));
        clues.push((By::Unaccented, plain_key(name)));
    }
    clues
}

/// In the order in which to try them.
fn clues_of(student: &Student) -> Vec<Clue> {
    let (name, id) = (&student.name, student.id.as_deref().map(key));
    let mut clues = Vec::from_iter(id.iter().map(|id| both(id, name)));
    clues.extend([(By::Called, key(name)), (By::Unaccented, plain_key(name))]);
    clues.extend(id.map(|id| (By::Id, id)));
    // The download knows better than what a student has typed.
    if student.id.is_none() {
        let ends = name.match_indices('-').map(|(at, _)| &name[at..]);
        let numbers = name.split(|c: char| !c.is_alphanumeric());
        let numbers = numbers.filter(|word| word.matches(char::is_numeric).count() > 3);
        let hints = ends
            .chain(numbers)
            .chain(student.aliases.iter().map(String::as_str));
        clues.extend(
            hints
                .map(key)
                .filter(|it| it.len() > 2)
                .map(|it| (By::Hint, it)),
        );
    }
    clues
}

/// The roster's students in its order, and then those who are not on it.
pub fn enrol(students: Vec<Student>, roster: &[Entry]) -> Vec<Student> {
    let mut index = BTreeMap::<_, BTreeSet<_>>::new();
    for (at, entry) in roster.iter().enumerate() {
        for clue in clues_of_entry(entry)
            .into_iter()
            .filter(|it| !it.1.is_empty())
        {
            index.entry(clue).or_default().insert(at);
        }
    }
    let mut claims = vec![Vec::new(); roster.len()];
    for (at, student) in students.iter().enumerate() {
        let clues = clues_of(student);
        if let Some(((by, _), entries)) = clues.iter().find_map(|it| index.get_key_value(it)) {
            for entry in entries {
                claims[*entry].push((*by, entries.len(), at));
            }
        }
    }

    let mut students = Vec::from_iter(students.into_iter().map(Some));
    let mut rows = Vec::new();
    for (entry, mut claims) in roster.iter().zip(claims) {
        let surest = claims.iter().map(|(by, ..)| *by).min();
        claims.retain(|(by, ..)| Some(*by) == surest);
        let mut row = Student::default();
        match claims[..] {
            [] => row.notes.push("nothing was handed in".into()),
            [(by, 1, student)] => {
                row = students[student].take().unwrap_or_default();
                let has_name = entry.ids.first() != Some(&entry.name);
                let is_user = row.id.as_ref().is_some_and(|id| row.name.ends_with(id));
                if by == By::Id && has_name && !is_user {
                    row.warnings
                        .push(format!("the ID fits, but the download says {}", row.name));
                }
            }
            _ => {
                let others = claims.iter().filter_map(|(.., it)| students[*it].as_ref());
                let places = text::some_of(&Vec::from_iter(others.map(|it| &it.place)), 5);
                row.warnings
                    .push(format!("the roster cannot tell whose these are: {places}"));
                row.trouble = Some("a hand-in fits more than one student, or two fit one".into());
            }
        }
        row.name = entry.name.clone();
        row.id = entry.ids.first().cloned().or(row.id);
        rows.push(row);
    }
    for mut student in students.into_iter().flatten() {
        student.warnings.push(format!(
            "{} is matched with nobody on the roster",
            student.place
        ));
        rows.push(student);
    }
    rows
}
