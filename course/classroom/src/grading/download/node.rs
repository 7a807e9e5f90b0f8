//! A download as it was found, before anybody knows whose its parts are.

use crate::grading::download::label::Label;
use crate::grading::handin::Pack;
use crate::grading::student::Answers;

pub struct Node {
    /// Without the label.
    pub name: String,
    pub label: Option<Label>,
    pub place: String,
    /// Of a file or a zip. That of a folder says only when it was unpacked.
    pub modified: Option<u64>,
    pub kind: Kind,
}

pub enum Kind {
    /// A zip is one too.
    Folder(Folder),
    Pack(Pack),
    /// An exercise's file, outside any work folder.
    Answer(String, Result<String, String>),
    /// It may hold answers, and cannot be read for this cause.
    Damaged(String),
    /// It holds none, for this cause.
    Other(&'static str),
}

pub struct Folder {
    pub children: Vec<Node>,
    /// The answers, and when the last was saved, if it is a work folder.
    pub work: Option<(Answers, Option<u64>)>,
    pub is_course: bool,
    pub is_clone: bool,
    /// Other files than answers are to be expected in it.
    pub is_project: bool,
}

impl Node {
    pub fn folder(&self) -> Option<&Folder> {
        match &self.kind {
            Kind::Folder(folder) => Some(folder),
            _ => None,
        }
    }

    pub fn children(&self) -> &[Self] {
        self.folder().map_or(&[], |folder| &folder.children)
    }

    pub fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.children().iter().any(|child| child.any(test))
    }

    pub fn holds_answers(&self) -> bool {
        self.any(&|node| match &node.kind {
            Kind::Folder(folder) => folder.work.is_some(),
            kind => matches!(kind, Kind::Pack(_) | Kind::Answer(..)),
        })
    }
}
