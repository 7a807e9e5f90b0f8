//! The names of the steps and of their programs.

use anyhow::{Context, Result, bail};

/// One of the six versions of the client.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    /// Its folder, package and binary.
    pub name: &'static str,
    /// The example that shows the mistake which the step mends.
    pub draft: &'static str,
}

/// The steps, in order.
pub const STEPS: [Step; 6] = [
    Step::new("v1-protocol", "no_run_forever"),
    Step::new("v2-session", "early_stop"),
    Step::new("v3-waiter", "lost_wakeup"),
    Step::new("v4-reader", "single_read"),
    Step::new("v5-writer", "no_drain"),
    Step::new("v6-streams", "cancelled_read"),
];

impl Step {
    const fn new(name: &'static str, draft: &'static str) -> Self {
        Self { name, draft }
    }

    /// Finds a step by `v4` or `v4-reader`.
    pub fn named(name: &str) -> Result<Self> {
        let found = STEPS
            .into_iter()
            .find(|step| [step.name, step.short()].contains(&name));
        found.with_context(|| format!("there is no step `{name}`; the steps are v1 to v6"))
    }

    /// `v4`, for `v4-reader`.
    pub fn short(self) -> &'static str {
        &self.name[..2]
    }
}

/// A binary or an example, with its arguments.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Program {
    /// Its package in the workspace.
    pub package: String,
    /// `None` for the package's binary.
    pub example: Option<String>,
    /// What follows `--`.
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

    /// The name of its executable.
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
