//! Makes the parts of a page that come from the code: one for each `{{#directive}}` line.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;

use anyhow::{Result, anyhow, bail, ensure};

use crate::compare::{Change, Choice};
use crate::course::{Course, STEPS, Step};
use crate::html::marked;
use crate::program::{Built, Program};
use crate::run::{End, PATIENCE, Run};
use crate::{exercises, listing, pairs, timeline};

/// Where a comparison goes in the page that all comparisons share.
pub const COMPARISON: &str = "<!--comparison-->";

type Recording = Arc<OnceLock<Result<Arc<Run>, String>>>;

pub struct Parts<'a> {
    course: &'a Course,
    built: Built,
    /// Each program runs once, however many pages show it, so its output and timeline agree.
    recordings: Mutex<HashMap<Program, Recording>>,
}

/// A part's HTML, and what is wrong with it.
pub struct Part {
    pub html: String,
    pub problems: Vec<String>,
}

impl Part {
    /// Runs `make`, and marks whatever goes wrong in the page instead of failing the book.
    pub fn new(make: impl FnOnce(&mut Vec<String>) -> Result<String>) -> Self {
        let mut problems = Vec::new();
        let made = make(&mut problems).unwrap_or_else(|error| {
            problems.push(format!("{error:#}"));
            String::new()
        });
        let html = problems
            .iter()
            .map(|problem| marked(problem))
            .collect::<String>()
            + &made;
        Self { html, problems }
    }
}

impl<'a> Parts<'a> {
    pub fn new(course: &'a Course) -> Result<Self> {
        let mut built = Built::default();
        let steps = STEPS.iter().flat_map(|step| ["-p", step.name]);
        built.add(
            course,
            &steps.chain(["--bins", "--examples"]).collect::<Vec<_>>(),
        )?;
        // Apart, or the steps would be built anew with the features of the book's dependencies.
        built.add(course, &["-p", "book", "--examples"])?;
        Ok(Self {
            course,
            built,
            recordings: Mutex::default(),
        })
    }

    /// Makes the part for `directive`, which is the text between `{{#` and `}}`.
    pub fn make(&self, directive: &str, problems: &mut Vec<String>) -> Result<String> {
        let (name, rest) = directive.split_once(' ').unwrap_or((directive, ""));
        let words: Vec<_> = rest.split(' ').collect();
        Ok(match (name, &words[..]) {
            ("listing", [path, names @ ..]) => {
                let names = names.join(" ");
                listing::render(self.course, path, &names.split(", ").collect::<Vec<_>>())?
            }
            ("change", [from, to, file]) => {
                Change::new(self.course, Step::named(from)?, Step::named(to)?, file)?.render()
            }
            ("run", _) => self.runs([rest], problems)?[0].terminal(),
            ("failure", _) => {
                let run = self.run(Program::parse(rest)?)?;
                problems.extend(surprise(&run, true));
                run.terminal()
            }
            ("exercises", _) => exercises::render(self.course, rest)?,
            ("timeline", _) => {
                let runs = self.runs(rest.split(" beside "), problems)?;
                timeline::player(
                    self.course,
                    &runs.iter().map(Arc::as_ref).collect::<Vec<_>>(),
                )
            }
            ("timelines", _) => {
                let both = |step: &Step| {
                    [
                        step.draft.to_owned(),
                        format!("{} --scenario split", step.name),
                    ]
                };
                let all: Vec<_> = STEPS.iter().flat_map(both).collect();
                let runs = self.runs(all.iter().map(String::as_str), problems)?;
                timeline::gallery(
                    self.course,
                    &runs.iter().map(Arc::as_ref).collect::<Vec<_>>(),
                )
            }
            ("comparison", _) => COMPARISON.to_owned(),
            ("pairs", _) => pairs::render(self.course)?,
            _ => bail!("cannot understand {{{{#{directive}}}}}"),
        })
    }

    pub fn comparison(&self, choice: Choice) -> Part {
        let mut part = Part::new(|_| choice.render(self.course));
        part.html.insert_str(0, &choice.picker());
        part
    }

    /// Runs the programs at once, and returns those that could be run: at least one.
    fn runs<'b>(
        &self,
        programs: impl IntoIterator<Item = &'b str>,
        problems: &mut Vec<String>,
    ) -> Result<Vec<Arc<Run>>> {
        let mut runs = Vec::new();
        let mut errors = Vec::new();
        for result in at_once(programs, |text| self.run(Program::parse(text)?)) {
            match result {
                Ok(run) => runs.push(run),
                Err(error) => errors.push(format!("{error:#}")),
            }
        }
        ensure!(!runs.is_empty(), "{}", errors.join("\n\n"));
        problems.extend(errors);
        problems.extend(
            runs.iter()
                .filter_map(|run| surprise(run, run.program.is_draft())),
        );
        Ok(runs)
    }

    fn run(&self, program: Program) -> Result<Arc<Run>> {
        let executable = self.built.executable(&program)?;
        let mut recordings = self.recordings.lock().expect("no holder panics");
        let recording = recordings.entry(program.clone()).or_default().clone();
        drop(recordings);
        let record = || Run::record(&program, executable, PATIENCE).map_err(|e| format!("{e:#}"));
        recording
            .get_or_init(|| record().map(Arc::new))
            .clone()
            .map_err(|error| anyhow!(error))
    }
}

/// Says so if a run did not end as the text around it expects.
fn surprise(run: &Run, is_meant_to_fail: bool) -> Option<String> {
    let expected = End::Exited(is_meant_to_fail.into());
    (run.end != expected).then(|| {
        let (command, end) = (run.program.command(), run.end.describe());
        format!(
            "`{command}`: {end}, where the text expects {}",
            expected.describe()
        )
    })
}

/// Does `work` for each item on a thread of its own. Most of the work here is waiting for a run.
pub fn at_once<T: Send, U: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> U + Sync,
) -> Vec<U> {
    thread::scope(|scope| {
        let threads: Vec<_> = items
            .into_iter()
            .map(|item| scope.spawn(|| work(item)))
            .collect();
        threads
            .into_iter()
            .map(|thread| thread.join().expect("a part panicked"))
            .collect()
    })
}
