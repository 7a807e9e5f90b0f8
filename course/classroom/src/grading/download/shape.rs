//! Tells the folder of a class from the folder of a student.

use std::collections::BTreeSet;

use crate::grading::download::label::stem_and_copy;
use crate::grading::download::node::{Kind, Node};
use crate::grading::text;

/// Of a PATH, and of a folder with no other beside it, which is how zipping and unzipping wrap a
/// class. Those are a class unless something speaks against it.
pub fn is_class_when_alone(node: &Node) -> bool {
    let is_own = |child: &Node| is_work(child) || matches!(child.kind, Kind::Answer(..));
    let is_plain = node.folder().is_some_and(|folder| !folder.is_project);
    let (packs, folders) = owners(node);
    !is_one_students(node)
        && (is_plain && !node.children().iter().any(is_own)
            || has_parts(node)
            || packs + folders > 1)
}

/// Of a folder among others, which is a student's unless it holds several.
pub fn is_class(node: &Node) -> bool {
    let Some(folder) = node.folder().filter(|it| !it.is_clone) else {
        return false;
    };
    let (packs, folders) = owners(node);
    !is_one_students(node) && (has_parts(node) || packs > 1 || folders > 1 && !folder.is_project)
}

fn is_work(node: &Node) -> bool {
    node.folder().is_some() && stem_and_copy(&node.name).0 == "work"
}

/// A work folder, a copy of the course, or an upload.
fn is_one_students(node: &Node) -> bool {
    let has_uploads = || {
        node.children()
            .iter()
            .any(|it| it.any(&|it| it.label.is_some()))
    };
    node.folder()
        .is_some_and(|it| it.work.is_some() || it.is_course)
        || node
            .label
            .as_ref()
            .is_some_and(|it| it.is_moodle || !has_uploads())
}

/// Whether it holds uploads, or the folder of a class.
fn has_parts(node: &Node) -> bool {
    node.children()
        .iter()
        .any(|child| child.label.is_some() || is_class(child))
}

/// How many names its packed files have, and how many its folders that may be a student's.
fn owners(node: &Node) -> (usize, usize) {
    let (mut packs, mut folders) = (BTreeSet::new(), BTreeSet::new());
    for child in node.children().iter().filter(|child| !is_work(child)) {
        match &child.kind {
            Kind::Pack(pack) => packs.insert(text::key(&pack.student)),
            Kind::Folder(it) if it.is_clone || child.holds_answers() => {
                folders.insert(child.name.trim_end_matches(".zip"))
            }
            _ => false,
        };
    }
    (packs.len(), folders.len())
}
