//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use lexopt::prelude::*;

pub const HELP: &str = "\
cargo class                  start or resume: checks your exercise each time you save

  list                       all exercises, and how far you are
  check [NAME | --all]       check once; --json prints one object per line
  watch                      check on each save
  hint [NAME]                one more hint each time
  run [NAME] [--trace]       run your code on an example; --trace shows polls and wakes
      [--timeline] [--out FILE.html]   draw every task's polls and wakes on a page
  solution NAME              print the solution
  reset NAME                 start afresh; your version is kept as a backup
  skip [NAME]                leave an exercise for later
  start STEP [--core]        go on from a step, such as v4; --core puts the core exercises first
  init                       write the work folder, or add what is new to it
  prepare                    fetch and build everything, so that the class works offline
  pack STUDENT               write your answers to one file, to hand in

For instructors:
  grade PATH...              check a download, packed files or work folders
      [--only NAME,CHAPTER] [--roster FILE.csv] [--gradebook FILE.csv] [--feedback DIR]
      [--csv FILE.csv] [--json] [--no-sandbox]
  handout DIR [--only NAME]  write your own exercises without solutions or private checks
  verify [NAME...]           test the exercises: starters fail, solutions pass
  mutate [NAME...]           test the checks: each small slip in a solution must fail
  freeze                     copy the steps' current source for the exercises

  --dir DIR                  the work folder (default: work/ in the checkout)
  --exercises DIR            add an instructor's own exercises

Without a NAME, a command takes the next unsolved exercise. The manual is docs/classroom.md.";

#[derive(Default)]
pub enum Command {
    #[default]
    Resume,
    Help,
    Init,
    Prepare,
    List,
    Check(Option<String>),
    Watch,
    Hint(Option<String>),
    Solution(String),
    Reset(String),
    Skip(Option<String>),
    Start(String),
    Run(Option<String>),
    Pack(String),
    Grade(Vec<PathBuf>),
    Handout(PathBuf),
    Verify(Vec<String>),
    Mutate(Vec<String>),
    Freeze,
}

#[derive(Default)]
pub struct Args {
    pub command: Command,
    pub dir: Option<PathBuf>,
    pub exercises: Vec<PathBuf>,
    pub only: Vec<String>,
    pub roster: Option<PathBuf>,
    pub gradebook: Option<PathBuf>,
    pub feedback: Option<PathBuf>,
    pub csv: Option<PathBuf>,
    pub all: bool,
    pub core: bool,
    pub json: bool,
    pub trace: bool,
    pub timeline: bool,
    pub out: Option<PathBuf>,
    pub no_sandbox: bool,
}

impl Args {
    pub fn parse() -> Result<Self> {
        Self::read().map_err(|error| anyhow!("{error} (see `cargo class --help`)"))
    }

    fn read() -> Result<Self> {
        let mut args = Self::default();
        let mut words = Vec::new();
        let mut parser = lexopt::Parser::from_env();
        while let Some(argument) = parser.next()? {
            match argument {
                Short('h') | Long("help") => {
                    args.command = Command::Help;
                    return Ok(args);
                }
                Long("dir") => args.dir = Some(parser.value()?.into()),
                Long("exercises") => args.exercises.push(parser.value()?.into()),
                Long("only") => {
                    let list = parser.value()?.string()?.to_lowercase();
                    let words = list.split([',', ' ']).filter(|word| !word.is_empty());
                    args.only.extend(words.map(String::from));
                    ensure!(!args.only.is_empty(), "--only needs a NAME or a CHAPTER");
                }
                Long("roster") => args.roster = Some(parser.value()?.into()),
                Long("gradebook") => args.gradebook = Some(parser.value()?.into()),
                Long("feedback") => args.feedback = Some(parser.value()?.into()),
                Long("csv") => args.csv = Some(parser.value()?.into()),
                Long("all") => args.all = true,
                Long("core") => args.core = true,
                Long("json") => args.json = true,
                Long("timeline") => args.timeline = true,
                Long("out") => args.out = Some(parser.value()?.into()),
                Long("trace") => args.trace = true,
                Long("no-sandbox") => args.no_sandbox = true,
                Value(word) => words.push(word),
                other => bail!(other.unexpected()),
            }
        }
        args.command = command(words)?;

        let command = &args.command;
        let grade = matches!(command, Command::Grade(_));
        let check = matches!(command, Command::Check(_));
        let unnamed = matches!(command, Command::Check(None));
        let start = matches!(command, Command::Start(_));
        let run = matches!(command, Command::Run(_));
        ensure!(unnamed || !args.all, "--all goes with `check` and no NAME");
        ensure!(start || !args.core, "--core goes with `start`");
        ensure!(run || !args.timeline, "--timeline goes with `run`");
        // `--out exercises/waiter.rs` must not replace an answer.
        let is_page = |out: &PathBuf| args.timeline && out.extension() == Some("html".as_ref());
        ensure!(
            args.out.iter().all(is_page),
            "--out goes with --timeline, and takes a FILE.html"
        );
        ensure!(run || !args.trace, "--trace goes with `run`");
        ensure!(
            check || grade || !args.json,
            "--json goes with `check` or `grade`"
        );
        for (option, path) in [
            ("--roster", &args.roster),
            ("--gradebook", &args.gradebook),
            ("--feedback", &args.feedback),
            ("--csv", &args.csv),
        ] {
            ensure!(grade || path.is_none(), "{option} goes with `grade`");
        }
        ensure!(
            grade || matches!(command, Command::Handout(_)) || args.only.is_empty(),
            "--only goes with `grade` or `handout`"
        );
        ensure!(grade || !args.no_sandbox, "--no-sandbox goes with `grade`");
        Ok(args)
    }
}

fn command(words: Vec<OsString>) -> Result<Command> {
    let mut words = words.into_iter();
    let Some(verb) = words.next() else {
        return Ok(Command::Resume);
    };
    let verb = verb.string()?;
    if verb == "grade" {
        ensure!(words.len() > 0, "`grade` needs at least one PATH");
        return Ok(Command::Grade(words.map(PathBuf::from).collect()));
    }
    let mut words = words.map(|word| word.to_string_lossy().into_owned());
    let mut required = |what| {
        words
            .next()
            .with_context(|| format!("`{verb}` needs a {what}"))
    };
    let command = match verb.as_str() {
        "help" => Command::Help,
        "init" => Command::Init,
        "prepare" => Command::Prepare,
        "list" => Command::List,
        "watch" => Command::Watch,
        "freeze" => Command::Freeze,
        "solution" => Command::Solution(required("NAME")?),
        "reset" => Command::Reset(required("NAME")?),
        "start" => Command::Start(required("STEP")?),
        "handout" => Command::Handout(required("DIR")?.into()),
        "pack" => Command::Pack(required("STUDENT")?),
        "check" => Command::Check(words.next()),
        "hint" => Command::Hint(words.next()),
        "skip" => Command::Skip(words.next()),
        "run" => Command::Run(words.next()),
        "verify" => Command::Verify(words.by_ref().collect()),
        "mutate" => Command::Mutate(words.by_ref().collect()),
        _ => bail!("there is no command `{verb}`"),
    };
    match words.next() {
        Some(extra) => bail!("`{verb}` does not expect `{extra}`"),
        None => Ok(command),
    }
}
