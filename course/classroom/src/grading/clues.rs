//! What a hand-in and a line of the roster can have in common.

use crate::grading::roster::Entry;
use crate::grading::student::Student;
use crate::grading::text::{key, plain_key};

/// From the surest down.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum By {
    IdAndName,
    /// A name or an ID, whichever it is.
    Called,
    /// A name in any order, with or without accents.
    LikeName,
    /// The end of a clone's name, or a long number in a name.
    PartOfName,
    /// Moodle's numbers are not the school's, so one can be equal by chance.
    Id,
    /// The name that the student has given a file, or typed into it.
    OwnWord,
}

pub type Clue = (By, String);

/// A name with each of its words in front: Canvas writes `lastfirst`, and rosters `Last, First`.
fn turns(name: &str) -> Vec<String> {
    let words = Vec::from_iter(name.split([' ', ',']).filter(|word| !word.is_empty()));
    let turn = |at| plain_key(&[&words[at..], &words[..at]].concat().concat());
    (0..words.len()).map(turn).collect()
}

fn both(id: &str, name: &str) -> Clue {
    (By::IdAndName, format!("{id} {name}"))
}

pub fn of_entry(entry: &Entry) -> Vec<Clue> {
    let (mut clues, names) = (Vec::new(), turns(&entry.name));
    // `Participant 123` is Moodle's 123, and `student-01@example.com` is student-01.
    let short = |id: &String| {
        let number = id.rsplit_once(' ').map(|(_, number)| number);
        let number = number.filter(|it| it.parse::<u64>().is_ok());
        key(number.or(id.split('@').next()).unwrap_or(id))
    };
    for id in entry.ids.iter().flat_map(|id| [key(id), short(id)]) {
        clues.extend(names.iter().map(|name| both(&id, name)));
        clues.extend([By::Called, By::PartOfName, By::Id, By::OwnWord].map(|by| (by, id.clone())));
    }
    clues
        .extend([By::Called, By::PartOfName, By::Id, By::OwnWord].map(|by| (by, key(&entry.name))));
    clues.extend(names.into_iter().map(|name| (By::LikeName, name)));
    clues.retain(|(_, key)| !key.is_empty());
    clues
}

/// In the order in which to try them.
pub fn of_student(student: &Student) -> Vec<Clue> {
    let (name, id) = (&student.name, student.id.as_deref().map(key));
    let mut clues = Vec::from_iter(id.iter().map(|id| both(id, &plain_key(name))));
    clues.push((By::Called, key(name)));
    clues.extend(turns(name).into_iter().map(|name| (By::LikeName, name)));

    if student.trouble.is_some() && id.is_none() {
        // It has the name of a file that could not be read.
        let stems = name.rmatch_indices('.').map(|(at, _)| key(&name[..at]));
        clues.extend(stems.map(|stem| (By::PartOfName, stem)));
    }
    let numbers = name.split(|c: char| !c.is_ascii_alphanumeric());
    let numbers = numbers.filter(|word| word.matches(char::is_numeric).count() > 4);
    // With an ID, the name is a person's, and its end may be somebody else's user name.
    let ends = name.match_indices('-').filter(|_| id.is_none());
    let parts = ends.map(|(at, _)| &name[at..]).chain(numbers).map(key);
    clues.extend(
        parts
            .filter(|it| it.len() > 2)
            .map(|it| (By::PartOfName, it)),
    );
    clues.extend(id.map(|id| (By::Id, id)));
    let words = student.aliases.iter().map(|alias| key(alias));
    clues.extend(words.filter(|it| it.len() > 2).map(|it| (By::OwnWord, it)));
    clues
}
