//! Builds the whole book in memory: mdBook renders docs/, and the parts go into its pages.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use lens::timeline;
use mdbook_driver::MDBook;

use crate::compare::Choice;
use crate::course::{Course, files_under};
use crate::links::{self, Files};
use crate::parts::{COMPARISON, Part, at_once};
use crate::runs::Runs;
use crate::source::cut_out;
use crate::{parts, search};

/// Marks a folder as a built book, which a later build may write over.
const MARKER: &str = ".callbacks-to-streams";

pub struct Site {
    pub files: Files,
    /// Names that are gone, runs that went wrong and dead links. The pages mark the first two.
    pub problems: Vec<String>,
}

impl Site {
    pub fn build(course: &Course) -> Result<Self> {
        eprintln!("Building the steps and recording their runs …");
        let mut book = MDBook::load(course.root.join("course/book"))?;
        let mut places = Vec::new();
        book.book.for_each_chapter_mut(|chapter| {
            let page = chapter.source_path.clone().unwrap_or_default();
            let mut timelines = 0;
            chapter.content = cut_out(&links::keep_queries(&chapter.content), |directive| {
                timelines += usize::from(parts::is_timeline(&directive));
                places.push((page.display().to_string(), timelines, directive));
                placeholder(places.len() - 1)
            });
        });
        let calls = places
            .iter()
            .flat_map(|place| parts::calls(course, &place.2));
        let runs = Runs::build(course, &calls.collect::<Vec<_>>())?;
        let made = at_once(&places, |(page, number, directive)| {
            Part::new(&runs, page, *number, directive)
        });

        let mut site = Self {
            files: render(book)?,
            problems: Vec::new(),
        };
        for ((page, ..), part) in places.iter().zip(&made) {
            site.complain(page, &part.problems);
        }
        for (name, page) in links::pages(&site.files.clone()) {
            let (mut page, dead) = links::unlink_repository(course, page);
            site.complain(name, &dead);
            let held = (0..made.len()).filter(|&n| page.contains(&placeholder(n)));
            for number in held.collect::<Vec<_>>() {
                page = page.replace(&placeholder(number), &made[number].html);
            }
            if name == "print.html" {
                page = page
                    .replace("<details", "<details open")
                    .replace(" wide\"", "\"");
            }
            site.add(name, page);
        }
        links::add(&mut site.files);
        site.add_comparisons(course)?;
        site.add("timeline.css", timeline::CSS);
        site.add("timeline.js", timeline::SCRIPT);
        site.add("search-index.js", search::index(&site.files));
        site.problems.extend(links::dead(&site.files));
        for problem in &site.problems {
            eprintln!("warning: {}", problem.lines().next().unwrap_or_default());
        }
        Ok(site)
    }

    fn add(&mut self, name: &str, text: impl Into<Vec<u8>>) {
        self.files.insert(name.to_owned(), text.into());
    }

    fn complain(&mut self, page: &str, problems: &[String]) {
        self.problems
            .extend(problems.iter().map(|it| format!("{page}: {it}")));
    }

    /// Copies compare.html once for each choice.
    fn add_comparisons(&mut self, course: &Course) -> Result<()> {
        let shell = self.files.get("compare.html");
        let shell = String::from_utf8(shell.context("the book has no compare.md")?.clone())?;
        let compare = |choice: Choice| (choice, Part::of(|_| choice.render(course)));
        for (choice, part) in at_once(Choice::all(), compare) {
            let page = shell.replacen("<title>", &format!("<title>{} - ", choice.title()), 1);
            let page = page.replace(COMPARISON, &(choice.picker() + &part.html));
            if choice == Choice::FIRST {
                self.add("compare.html", page.clone());
            }
            self.add(&choice.page(), page);
            self.complain(&choice.page(), &part.problems);
        }
        Ok(())
    }

    /// Refuses a folder whose files a book might overwrite.
    pub fn check_destination(dir: &Path) -> Result<()> {
        ensure!(
            !dir.is_file(),
            "{} is a file; --out takes a folder",
            dir.display()
        );
        let is_visible = |file: &String| !file.starts_with('.');
        ensure!(
            dir.join(MARKER).exists() || !files_under(dir).iter().any(is_visible),
            "{} holds files that are not a built book; name a new or empty folder",
            dir.display()
        );
        Ok(())
    }

    /// Writes the site into `dir`, and deletes nothing there.
    pub fn write(&self, dir: &Path) -> Result<()> {
        fs::create_dir_all(dir)?;
        fs::write(
            dir.join(MARKER),
            "`cargo book build` may overwrite the files here.\n",
        )?;
        for (name, bytes) in &self.files {
            let path = dir.join(name);
            fs::create_dir_all(path.parent().unwrap_or(dir))?;
            fs::write(path, bytes)?;
        }
        Ok(())
    }
}

/// Runs mdBook, which empties its destination, in a folder of its own.
fn render(mut book: MDBook) -> Result<Files> {
    let staging = tempfile::tempdir()?;
    book.config.build.build_dir = staging.path().to_owned();
    book.build()?;
    let read = |name: String| Ok((name.clone(), fs::read(staging.path().join(name))?));
    files_under(staging.path()).into_iter().map(read).collect()
}

/// Parts go in after mdBook has run, which keeps them from being read as Markdown.
fn placeholder(number: usize) -> String {
    format!("<!--part {number}-->")
}
