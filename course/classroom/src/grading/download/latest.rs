//! From all that one student has uploaded to the answers that count.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::grading::download::label::stem_and_copy;
use crate::grading::download::node::{Kind, Node};
use crate::grading::download::owner::Upload;
use crate::grading::handin::Starters;
use crate::grading::student::{Answers, Student};
use crate::grading::text;

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct When {
    /// The number of the upload, and of the copy. These show a resubmission for sure.
    turn: (u64, u64),
    /// Of each zip on the way, and of the file.
    modified: Vec<u64>,
}

/// A packed file, a work folder or one exercise's file.
struct Part<'a> {
    node: &'a Node,
    when: When,
    answers: Answers,
}

struct Found<'a> {
    starters: &'a Starters,
    parts: Vec<Part<'a>>,
    damaged: Vec<String>,
    left_out: Vec<String>,
    aliases: Vec<String>,
}

impl<'a> Found<'a> {
    fn add(&mut self, node: &'a Node, mut when: When, in_project: bool) {
        when.turn.0 = node
            .label
            .as_ref()
            .map_or(when.turn.0, |label| label.upload);
        if node.modified.is_some() {
            when.turn.1 = when.turn.1.max(stem_and_copy(&node.name).1);
        }
        when.modified.extend(node.modified);
        let place = &node.place;
        match &node.kind {
            Kind::Damaged(cause) => self.damaged.push(format!("cannot read {place}: {cause}")),
            Kind::Other(_) if in_project => {}
            Kind::Other(cause) => self.left_out.push(format!("{place} is left out: {cause}")),
            Kind::Answer(name, text) => {
                self.push(node, when, [(name.clone(), text.clone())].into());
            }
            Kind::Pack(pack) => {
                self.aliases.push(pack.student.clone());
                self.push(node, when, pack.answers_at(place));
            }
            Kind::Folder(folder) => {
                let before = self.parts.len();
                let in_project = in_project || folder.is_project || folder.work.is_some();
                for child in &folder.children {
                    self.add(child, when.clone(), in_project);
                }
                if let Some((answers, saved)) = &folder.work {
                    when.modified.extend(saved.filter(|_| !folder.is_clone));
                    self.push(node, when.clone(), answers.clone());
                }
                // Beside a work folder, a project's timeout.rs is no answer to `timeout`.
                if in_project && self.parts[before..].iter().any(is_whole) {
                    let parts = self.parts.split_off(before);
                    self.parts.extend(parts.into_iter().filter(is_whole));
                }
                // A packed file in a work folder was made from it, and git keeps no times.
                if folder.work.is_some() || folder.is_clone {
                    for part in &mut self.parts[before..] {
                        part.when = when.clone();
                    }
                }
            }
        }
    }

    fn push(&mut self, node: &'a Node, when: When, mut answers: Answers) {
        answers.retain(|name, text| !text.as_ref().is_ok_and(|it| self.starters.has(name, it)));
        self.parts.push(Part {
            node,
            when,
            answers,
        });
    }
}

pub fn student(uploads: &[&Upload], starters: &Starters) -> Student {
    let (parts, damaged, left_out, aliases) = Default::default();
    let mut found = Found {
        starters,
        parts,
        damaged,
        left_out,
        aliases,
    };
    for upload in uploads {
        found.add(upload.node, When::default(), false);
        found.aliases.push(stem_and_copy(&upload.node.name).0);
    }
    let first = uploads[0];
    let mut student = Student {
        name: text::line(&first.name),
        id: first.id.clone(),
        place: first.node.place.clone(),
        aliases: found.aliases,
        ..Student::default()
    };
    if uploads
        .iter()
        .any(|it| it.node.label.as_ref().is_some_and(|label| label.late))
    {
        student.notes.push("Canvas marks it as late".into());
    }
    if !found.parts.iter().any(is_whole) && !found.damaged.is_empty() {
        student.trouble = Some(found.damaged[0].clone());
    } else if found.parts.is_empty() {
        let is_course = |node: &Node| node.folder().is_some_and(|folder| folder.is_course);
        let trouble = match first.node.any(&is_course) {
            true => "has the course but no work folder, which git ignores: see docs/github.md",
            false => "holds no packed file, work folder or exercise's file",
        };
        student.trouble = Some(format!("{} {trouble}", student.place));
        student.warnings.extend(student.trouble.clone());
    }
    for mut messages in [found.damaged, found.left_out] {
        if messages.len() > 5 {
            let more = format!("the same goes for {} more files", messages.len() - 4);
            messages.splice(4.., [more]);
        }
        student.warnings.extend(messages);
    }
    choose(found.parts, &mut student);
    student
}

fn is_whole(part: &Part) -> bool {
    !matches!(part.node.kind, Kind::Answer(..))
}

/// A packed file or work folder that is handed in again replaces all before it. Otherwise each
/// exercise has its latest answer that can be read.
fn choose(mut parts: Vec<Part>, student: &mut Student) {
    // Among equals, `work` comes before `work-old` and before a packed file.
    parts.sort_by_key(|part| {
        let place = &part.node.place;
        (
            Reverse(part.when.clone()),
            part.node.folder().is_none(),
            place.len(),
        )
    });
    let whole = parts.iter().position(is_whole);
    let (mut sources, mut unreadable) = (BTreeMap::new(), Vec::new());
    let mut replaced = BTreeMap::<usize, BTreeSet<usize>>::new();
    for (index, part) in parts.iter().enumerate() {
        if let Some(whole) = whole.filter(|whole| part.when.turn < parts[*whole].when.turn) {
            replaced.entry(whole).or_default().insert(index);
            continue;
        }
        for (name, text) in &part.answers {
            let Ok(_) = text else {
                unreadable.push((name, text));
                continue;
            };
            let source = *sources.entry(name).or_insert(index);
            if student.answers.entry(name.clone()).or_insert(text.clone()) != text {
                replaced.entry(source).or_default().insert(index);
            }
        }
    }
    for (name, cause) in unreadable {
        if student.answers.entry(name.clone()).or_insert(cause.clone()) != cause {
            student.warnings.extend(cause.clone().err());
        }
    }
    for (winner, losers) in replaced {
        let is_sure = losers.iter().all(|it| parts[*it].when < parts[winner].when);
        let why = if is_sure {
            "as the latest"
        } else {
            "though nothing shows that it is the latest"
        };
        let losers = Vec::from_iter(losers.iter().map(|it| &parts[*it].node.place));
        let (winner, losers) = (&parts[winner].node.place, text::some_of(&losers, 5));
        student
            .notes
            .push(format!("{winner} counts, {why}, in place of {losers}"));
    }
}
