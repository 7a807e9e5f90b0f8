//! Says whose each part of a download is.

use std::collections::BTreeMap;

use crate::grading::download::label::{bracketed, stem_and_copy};
use crate::grading::download::node::{Kind, Node};
use crate::grading::download::shape::{is_class, is_class_when_alone};
use crate::grading::student::Student;
use crate::grading::text;

/// What people type who copy the command from a page.
const NOBODY: [&str; 5] = ["", "theirname", "yourname", "student", "name"];

/// One student's file or folder.
pub struct Upload<'a> {
    pub node: &'a Node,
    /// As it was spelled.
    pub name: String,
    pub id: Option<String>,
    /// The place of the folder that it lies in.
    beside: &'a str,
}

#[derive(Default)]
pub struct Uploads<'a> {
    pub all: Vec<Upload<'a>>,
    /// The files that hold no answers.
    pub strays: Vec<Student>,
}

impl<'a> Uploads<'a> {
    /// `around` is the name of the folder that `root` is in.
    pub fn add(&mut self, root: &'a Node, around: &str) {
        if is_class_when_alone(root) {
            self.add_class(root);
        } else if root.name == "work" {
            // Everybody's work folder is called work, so the folder around it says whose it is.
            self.push(root, around, None, &root.place);
        } else {
            self.add_one(root, around, "");
        }
    }

    fn add_class(&mut self, class: &'a Node) {
        let is_part = |node: &&Node| !matches!(node.kind, Kind::Other(_));
        let parts = class.children().iter().filter(is_part).count();
        for node in class.children() {
            let is_clone = node.folder().is_some_and(|folder| folder.is_clone);
            match is_class(node) || parts == 1 && !is_clone && is_class_when_alone(node) {
                true => self.add_class(node),
                false => self.add_one(node, &class.name, &class.place),
            }
        }
    }

    fn add_one(&mut self, node: &'a Node, around: &str, beside: &'a str) {
        if let Some(label) = &node.label {
            let name = if label.student.is_empty() {
                &label.id
            } else {
                &label.student
            };
            return self.push(node, name, Some(&label.id), beside);
        }
        match &node.kind {
            Kind::Other(cause) => self.leave_out(node, cause),
            Kind::Pack(pack) if !pack.student.trim().is_empty() => {
                self.push(node, &pack.student, None, beside);
            }
            Kind::Folder(_) => {
                let zip = node
                    .name
                    .rsplit_once('.')
                    .filter(|it| it.1.eq_ignore_ascii_case("zip"));
                let name = zip.map_or(node.name.as_str(), |(stem, _)| stem);
                let name = bracketed(name).map_or(name, |(name, _)| name);
                // `gh classroom clone` makes ASSIGNMENT-submissions/ASSIGNMENT-USER.
                let assignment = around.trim_end_matches(".zip").strip_suffix("submissions");
                let user = assignment.filter(|it| it.ends_with('-'));
                self.push(
                    node,
                    name,
                    user.and_then(|it| name.strip_prefix(it)),
                    beside,
                );
            }
            _ => self.push(
                node,
                node.name.trim_end_matches(".answers.json"),
                None,
                beside,
            ),
        }
    }

    pub fn leave_out(&mut self, node: &Node, cause: &str) {
        self.strays.push(Student {
            name: text::line(&node.name),
            place: node.place.clone(),
            trouble: Some(format!("{} is left out: {cause}", node.place)),
            ..Student::default()
        });
    }

    fn push(&mut self, node: &'a Node, name: &str, id: Option<&str>, beside: &'a str) {
        let (name, id) = (name.chars().take(100).collect(), id.map(text::line));
        self.all.push(Upload {
            node,
            name,
            id,
            beside,
        });
    }

    /// The uploads of each student. Without an ID, a name is not enough: two people may share it,
    /// and anybody can pack under any name.
    pub fn by_student(&self) -> Vec<Vec<&Upload<'a>>> {
        let mut students: Vec<Vec<&Upload>> = Vec::new();
        let mut namesakes = BTreeMap::<_, Vec<usize>>::new();
        for upload in &self.all {
            let platform = upload.node.label.as_ref().map(|label| label.is_moodle);
            let key = upload
                .id
                .clone()
                .unwrap_or_else(|| text::line(&upload.name));
            let known = namesakes
                .entry((platform, upload.id.is_some(), key))
                .or_default();
            let is_same = |index: &&usize| students[**index].iter().any(|it| it.goes_with(upload));
            match known.iter().find(is_same) {
                Some(&index) => students[index].push(upload),
                None => {
                    known.push(students.len());
                    students.push(vec![upload]);
                }
            }
        }
        students
    }
}

impl Upload<'_> {
    fn goes_with(&self, namesake: &Self) -> bool {
        let file = |it: &Self| (it.beside.to_owned(), stem_and_copy(&it.node.name).0);
        let is_copy = file(self) == file(namesake) || self.node.place == namesake.node.place;
        let is_respelled = self.name != namesake.name;
        let is_named = !NOBODY.contains(&text::key(&self.name).as_str());
        let is_loose = matches!(self.node.kind, Kind::Answer(..));
        self.id.is_some() || is_named && !is_loose && (is_copy || is_respelled)
    }
}
