//! From what an instructor has downloaded to the students in it, and their answers.

mod item;
mod label;
mod latest;
mod meant;
mod node;
mod owner;
mod shape;
mod survey;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use crate::content::catalog::Catalog;
use crate::files;
use crate::grading::handin::Starters;
use crate::grading::student::Student;

use item::Item;
use node::{Kind, Node};
use owner::Uploads;
use survey::Survey;

pub struct Download {
    pub students: Vec<Student>,
    /// Files that are no hand-in, though one may be a student's try at it.
    pub strays: Vec<Student>,
}

/// Fails if one of `paths` is no hand-in or download at all. `own` files are left out.
pub fn read(paths: &[PathBuf], catalog: &Catalog, own: &[PathBuf]) -> Result<Download> {
    let starters = &Starters::of(catalog);
    let survey = Survey {
        catalog,
        starters,
        own,
    };
    let mut roots = Vec::new();
    for path in paths {
        let item = Item::at(path)?;
        let around = item.path().and_then(Path::parent).map(files::name);
        roots.push((survey.of(&item), around.unwrap_or_default()));
    }
    let mut uploads = Uploads::default();
    for (root, around) in &roots {
        let is_download = root.label.is_none() && !root.name.to_lowercase().contains(".json");
        if let (Kind::Damaged(cause), true) = (&root.kind, is_download) {
            bail!("cannot read {}: {cause}", root.place);
        }
        let before = uploads.all.len();
        uploads.add(root, around);
        // Most likely the folder of a student who has handed in nothing, named by a `*`.
        if root.folder().is_some() && uploads.all.len() == before {
            uploads.leave_out(root, "it holds no hand-in");
        }
    }
    for stray in uploads.strays.iter().flat_map(|stray| &stray.trouble) {
        eprintln!("warning: {}", files::printable(stray));
    }
    let students = uploads.by_student();
    let students = Vec::from_iter(students.iter().map(|it| latest::student(it, starters)));

    // Any folder has subfolders, and those would all be students with nothing.
    let is_hand_in = |root: &Node| root.holds_answers() || root.any(&|it| it.label.is_some());
    let causes = students
        .iter()
        .filter_map(|student| student.trouble.as_ref());
    ensure!(
        roots.iter().any(|(root, _)| is_hand_in(root)),
        "there is no packed file, work folder or exercise's file to grade{}",
        files::printable(&String::from_iter(
            causes.take(20).map(|it| format!("\n  {it}"))
        ))
    );
    Ok(Download {
        students,
        strays: uploads.strays,
    })
}
