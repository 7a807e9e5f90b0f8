//! Builds the whole book in memory: mdBook renders docs/, and the parts go into its pages.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use mdbook_driver::MDBook;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::compare::Choice;
use crate::course::{Course, files_under};
use crate::highlight::{self, Language};
use crate::links::{self, Files};
use crate::parts::{COMPARISON, Part, Parts, at_once};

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
        let parts = Parts::new(course)?;
        let mut book = MDBook::load(course.root.join("course/book"))?;
        let mut directives = Vec::new();
        book.book.for_each_chapter_mut(|chapter| {
            let page = chapter.source_path.clone().unwrap_or_default();
            chapter.content = cut_out(&chapter.content, |directive| {
                directives.push((page.clone(), directive));
                placeholder(directives.len() - 1)
            });
        });
        let made = at_once(&directives, |(_, directive)| match directive {
            Directive::Code(source, language) => Part::new(|_| Ok(fenced(source, *language))),
            Directive::Line(line) => Part::new(|problems| parts.make(line, problems)),
        });

        let mut site = Self {
            files: render(book)?,
            problems: Vec::new(),
        };
        for ((page, _), part) in directives.iter().zip(&made) {
            site.problems.extend(
                part.problems
                    .iter()
                    .map(|p| format!("{}: {p}", page.display())),
            );
        }
        for (name, bytes) in site
            .files
            .iter_mut()
            .filter(|(name, _)| name.ends_with(".html"))
        {
            let (mut page, missing) = links::unlink_repository(course, str::from_utf8(bytes)?);
            site.problems.extend(
                missing
                    .iter()
                    .map(|path| format!("{name}: dead link to ../{path}")),
            );
            let held: Vec<_> = (0..made.len())
                .filter(|&n| page.contains(&placeholder(n)))
                .collect();
            for number in held {
                page = page.replace(&placeholder(number), &made[number].html);
            }
            *bytes = page.into_bytes();
        }
        site.add_comparisons(&parts)?;
        site.problems.extend(links::dead(&site.files));
        for problem in &site.problems {
            eprintln!("warning: {}", problem.lines().next().unwrap_or_default());
        }
        Ok(site)
    }

    /// Copies compare.html once for each choice.
    fn add_comparisons(&mut self, parts: &Parts) -> Result<()> {
        let shell = self
            .files
            .get("compare.html")
            .context("the book has no compare.md")?;
        let shell = String::from_utf8(shell.clone())?;
        for (choice, part) in at_once(Choice::all(), |choice| (choice, parts.comparison(choice))) {
            let page = shell.replacen("<title>", &format!("<title>{} - ", choice.title()), 1);
            let page = page.replace(COMPARISON, &part.html).into_bytes();
            if choice == Choice::FIRST {
                self.files.insert("compare.html".to_owned(), page.clone());
            }
            self.files.insert(choice.page(), page);
            self.problems.extend(
                part.problems
                    .iter()
                    .map(|p| format!("{}: {p}", choice.page())),
            );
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

enum Directive {
    Line(String),
    Code(String, Language),
}

/// Parts go in after mdBook has run, which keeps them from being read as Markdown.
fn placeholder(number: usize) -> String {
    format!("<!--part {number}-->")
}

fn fenced(source: &str, language: Language) -> String {
    format!(
        "<figure class=\"listing unnumbered\">{}</figure>",
        highlight::block(source, language)
    )
}

/// Replaces each paragraph that is a `{{#directive}}`, and each block of Rust or Python.
fn cut_out(markdown: &str, mut replace: impl FnMut(Directive) -> String) -> String {
    let (mut result, mut done) = (String::new(), 0);
    let mut events = Parser::new(markdown).into_offset_iter();
    while let Some((event, range)) = events.next() {
        let text = markdown[range.clone()].trim_end();
        let directive = match event {
            Event::Start(Tag::Paragraph) => {
                let line = text
                    .strip_prefix("{{#")
                    .and_then(|rest| rest.strip_suffix("}}"));
                let Some(line) = line else { continue };
                Directive::Line(line.split_whitespace().collect::<Vec<_>>().join(" "))
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                let language = match info.split(',').next() {
                    Some("rust") => Language::Rust,
                    Some("python") => Language::Python,
                    _ => continue,
                };
                let lines = events.by_ref().map_while(|(event, _)| match event {
                    Event::Text(text) => Some(text.into_string()),
                    _ => None,
                });
                Directive::Code(lines.collect(), language)
            }
            _ => continue,
        };
        result += &markdown[done..range.start];
        result += &replace(directive);
        done = range.start + text.len();
    }
    result + &markdown[done..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_directive_that_is_only_quoted_stays() {
        let quoted = "Write `{{#run v1}}`.\n\n```text\n{{#run v2}}\n```\n\n";
        let result = cut_out(
            &format!("{quoted}{{{{#run\r\nv3}}}}\r\n"),
            |directive| match directive {
                Directive::Line(line) | Directive::Code(line, _) => format!("[{line}]"),
            },
        );
        assert_eq!(result, format!("{quoted}[run v3]\r\n"));
    }
}
