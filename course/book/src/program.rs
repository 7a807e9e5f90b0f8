//! Names the programs that the book runs, and has cargo build them.

use std::collections::HashMap;
use std::env;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};
use serde_json::Value;

use crate::course::{Course, STEPS, Step};

/// A binary or an example, with its arguments.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Program {
    pub package: String,
    pub example: Option<String>,
    pub args: Vec<String>,
}

impl Program {
    /// Reads `v4`, `v4-reader`, a draft's name or `package/example`, followed by any arguments.
    pub fn parse(text: &str) -> Result<Self> {
        let mut words = text.split_whitespace();
        let name = words.next().context("name a step, such as v4")?;
        let (package, example) = if let Some((package, example)) = name.split_once('/') {
            (
                Step::named(package).map_or(package, |step| step.name),
                Some(example),
            )
        } else if let Some(step) = STEPS.iter().find(|step| step.draft == name) {
            (step.name, Some(name))
        } else if let Ok(step) = Step::named(name) {
            (step.name, None)
        } else {
            let drafts = STEPS.map(|step| step.draft).join(", ");
            bail!("`{name}` is neither a step (v1 to v6) nor a broken draft ({drafts})");
        };
        Ok(Self {
            package: package.to_owned(),
            example: example.map(str::to_owned),
            args: words.map(str::to_owned).collect(),
        })
    }

    pub fn name(&self) -> &str {
        self.example.as_ref().unwrap_or(&self.package)
    }

    /// Drafts are meant to fail.
    pub fn is_draft(&self) -> bool {
        STEPS.iter().any(|step| step.draft == self.name())
    }

    /// The cargo arguments that pick this program.
    pub fn selection(&self) -> Vec<&str> {
        let example = self.example.iter().flat_map(|name| ["--example", name]);
        ["-p", &self.package].into_iter().chain(example).collect()
    }

    /// What a learner types to run it.
    pub fn command(&self) -> String {
        let dashes = if self.args.is_empty() { "" } else { " -- " };
        format!(
            "cargo run {}{dashes}{}",
            self.selection().join(" "),
            self.args.join(" ")
        )
    }
}

/// What cargo made, and what it had to say about the rest.
#[derive(Default)]
pub struct Built {
    executables: HashMap<String, PathBuf>,
    errors: Vec<String>,
}

impl Built {
    /// Builds all that it can of `selection`: one broken step does not stop the others.
    pub fn add(&mut self, course: &Course, selection: &[&str]) -> Result<()> {
        let output = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
            .args(["build", "--quiet", "--keep-going", "--message-format=json"])
            .args(selection)
            .current_dir(&course.root)
            .stderr(Stdio::inherit())
            .output()
            .context("cannot start cargo")?;
        for message in serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>() {
            let message = message.context("cannot read cargo's report")?;
            let (name, said) = (message["target"]["name"].as_str(), &message["message"]);
            if let (Some(name), Some(path)) = (name, message["executable"].as_str()) {
                self.executables.insert(name.to_owned(), path.into());
            } else if said["level"] == "error" {
                self.errors
                    .extend(said["rendered"].as_str().map(str::to_owned));
            }
        }
        Ok(())
    }

    pub fn executable(&self, program: &Program) -> Result<&PathBuf> {
        self.executables.get(program.name()).with_context(|| {
            let own = self
                .errors
                .iter()
                .find(|error| error.contains(&program.package));
            let error = own
                .or(self.errors.first())
                .map_or("", |error| error.trim_end());
            format!("`{}` does not build\n{error}", program.command())
        })
    }
}
