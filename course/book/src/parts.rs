//! Makes the parts of a page that come from the code: one for each `{{#directive}}` line.

use std::thread;

use anyhow::{Context, Result, bail};
use lens::Diagnosis;
use lens::timeline::{self, End, Run, highlight};
use lens::tools::steps::{STEPS, Step};
use lens::tools::target::Target;

use crate::compare::Change;
use crate::course::Course;
use crate::html::{escape, inline};
use crate::runs::{Call, Runs};
use crate::source::Directive;
use crate::{exercises, listing, pairs, search};

/// Where a comparison goes in the page that all comparisons share.
pub const COMPARISON: &str = "<!--comparison-->";

/// A part's HTML, and what is wrong with it.
#[derive(Default)]
pub struct Part {
    pub html: String,
    pub problems: Vec<String>,
}

/// A run that a page asks for, and how its text says that it ends.
struct Wanted {
    call: Call,
    /// An exit status, or the name of a diagnosis.
    ends: String,
}

impl Part {
    /// Runs `make`, and marks whatever goes wrong in the page instead of failing the book.
    pub fn of(make: impl FnOnce(&mut Self) -> Result<String>) -> Self {
        let mut part = Self::default();
        match make(&mut part) {
            Ok(html) => part.html += &html,
            Err(error) => part.mark(format!("{error:#}")),
        }
        part
    }

    /// The part for a directive of `page`, which has had `timelines` of them so far.
    pub fn new(runs: &Runs, page: &str, timelines: usize, directive: &Directive) -> Self {
        Self::of(|part| match directive {
            Directive::Line(line) => part.make(runs, page, timelines, line),
            Directive::Code(source, language) => {
                let code = highlight::block("", source, *language);
                Ok(format!(
                    "<figure class=\"listing unnumbered\">{code}</figure>"
                ))
            }
        })
    }

    fn make(&mut self, runs: &Runs, page: &str, timelines: usize, line: &str) -> Result<String> {
        let course = runs.course;
        Ok(match Vec::from_iter(line.split(' '))[..] {
            ["listing", path, ref names @ ..] => {
                let names = names.join(" ");
                listing::render(course, path, &Vec::from_iter(names.split_terminator(", ")))?
            }
            ["change", from, to, file] => {
                Change::new(course, Step::named(from)?, Step::named(to)?, file)?.render()
            }
            ["run" | "failure", ..] => self.record(runs, line)?.iter().map(Run::terminal).collect(),
            ["timeline", ..] => match &self.record(runs, line)?[..] {
                [] => String::new(),
                shown => {
                    let start = line.rsplit_once(" at ").unwrap_or_default().1;
                    let id = format!("timeline-{timelines}");
                    timeline::player(&id, &Vec::from_iter(shown), start)
                }
            },
            ["timelines"] => {
                let all = self.record(runs, line)?;
                timeline::gallery(&Vec::from_iter(&all), ["lost_wakeup", "v3-waiter"])
            }
            ["exercises", ref wanted @ ..] => exercises::render(course, wanted)?,
            ["index"] => search::headings(&course.read(&format!("docs/{page}"))?),
            ["comparison"] => COMPARISON.to_owned(),
            ["pairs"] => pairs::render(course)?,
            _ => bail!("cannot understand {{{{#{line}}}}}"),
        })
    }

    /// Makes the runs at once, and returns those that could be made.
    fn record(&mut self, runs: &Runs, line: &str) -> Result<Vec<Run>> {
        let wanted = wanted(runs.course, line)?;
        let made = at_once(&wanted, |it| runs.once(&it.call, hang(&it.ends)));
        let mut shown = Vec::new();
        for (wanted, run) in wanted.iter().zip(made) {
            match run {
                Ok(run) => {
                    self.compare(runs.course, &run, &wanted.ends);
                    shown.push(run);
                }
                Err(error) => self.mark(format!("{error:#}")),
            }
        }
        Ok(shown)
    }

    /// Says so if a run did not end as the text around it expects.
    fn compare(&mut self, course: &Course, run: &Run, ends: &str) {
        let has_status = ends.parse().is_ok_and(|code| run.end == End::Exited(code));
        if has_status || run.diagnosis().is_some_and(|it| it.name() == ends) {
            return;
        }
        let (command, verdict) = (&run.command, run.verdict());
        let problem =
            format!("`{command}`: {verdict}, where the text expects it to end with {ends}");
        match course.example(&run.name) {
            Some(file) if run.is_success() => {
                let words = format!(
                    "**You have mended `{}`.** This is your run, and the text tells of the broken \
                     one. To get that back, run `git restore {file}`, which discards your edit.",
                    run.name,
                );
                self.html += &format!("<aside class=\"mended\"><p>{}</p></aside>", inline(&words));
                self.problems.push(problem);
            }
            _ => self.mark(problem),
        }
    }

    fn mark(&mut self, problem: String) {
        self.html += &format!(
            "<aside class=\"marked\"><b>⚠ This part does not match your checkout</b><pre>{}</pre></aside>",
            escape(&problem)
        );
        self.problems.push(problem);
    }
}

/// Reads the `RUN [ends HOW] [beside RUN [ends HOW]] [at EVENT]` of a directive that has them.
fn wanted(course: &Course, line: &str) -> Result<Vec<Wanted>> {
    let (name, rest) = line.split_once(' ').unwrap_or((line, ""));
    let texts = match name {
        "run" | "failure" => vec![rest.to_owned()],
        "timeline" => {
            let runs = rest.rsplit_once(" at ").map_or(rest, |halves| halves.0);
            runs.split(" beside ").map(str::to_owned).collect()
        }
        "timelines" => {
            let both = |step: Step| [step.draft.into(), format!("{} --scenario split", step.name)];
            STEPS.map(both).concat()
        }
        _ => Vec::new(),
    };
    let read = |text: &String| {
        let (target, ends) = text.split_once(" ends ").unzip();
        let needs_lens = name.starts_with("timeline") || ends.and_then(hang).is_some();
        let call =
            Call::parse(course, target.unwrap_or(text), needs_lens).context(line.to_owned())?;
        let is_draft = matches!(&call.target, Target::Program(it) if it.is_draft());
        let usual = if name == "failure" || is_draft {
            "1"
        } else {
            "0"
        };
        let ends = ends.unwrap_or(usual).to_owned();
        Ok(Wanted { call, ends })
    };
    texts.iter().map(read).collect()
}

fn hang(ends: &str) -> Option<Diagnosis> {
    Diagnosis::ALL.into_iter().find(|it| it.name() == ends)
}

/// The programs that have to be built for a directive.
pub fn calls(course: &Course, directive: &Directive) -> Vec<Call> {
    let Directive::Line(line) = directive else {
        return Vec::new();
    };
    wanted(course, line)
        .into_iter()
        .flatten()
        .map(|it| it.call)
        .collect()
}

pub fn is_timeline(directive: &Directive) -> bool {
    matches!(directive, Directive::Line(line) if line.starts_with("timeline"))
}

/// Does `work` for each item on a thread of its own. Most of the work here is waiting for a run.
pub fn at_once<T: Send, U: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> U + Sync,
) -> Vec<U> {
    thread::scope(|scope| {
        let threads = Vec::from_iter(items.into_iter().map(|item| scope.spawn(|| work(item))));
        let join = |thread: thread::ScopedJoinHandle<U>| thread.join().expect("a part panicked");
        threads.into_iter().map(join).collect()
    })
}
