//! Builds a step, a draft, a pair or a single file so that the lens sees every task in it.

use std::collections::BTreeSet;
use std::env;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use serde_json::Value;
use tempfile::TempDir;

use super::cargo::{self, Built};
use super::single_file::SingleFile;
use super::steps::{Program, Step};
use crate::recording::ROOT_VARIABLE;

/// Something that `cargo lens` can run.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// A step, a draft or another example of the course.
    Program(Program),
    /// The Rust side of an asyncio-to-tokio pair.
    Pair(String),
    /// A program in one file, anywhere.
    File(PathBuf),
}

/// A target, ready to run.
#[derive(Debug)]
pub struct Executable {
    /// A short name for it.
    pub name: String,
    /// The folder that its files are named from.
    pub root: PathBuf,
    /// What rustc had to say about a single file.
    pub warnings: String,
    path: PathBuf,
    _folder: Option<TempDir>,
}

impl Executable {
    /// Starts it. It records once [`FILE_VARIABLE`](crate::FILE_VARIABLE) names a new file too.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        command.env(ROOT_VARIABLE, &self.root);
        command
    }
}

/// A checkout of the course, and the folder for what is built from it.
pub struct Workshop {
    checkout: PathBuf,
    /// The lens's flags would make cargo rebuild everything in the usual one.
    pub target_dir: PathBuf,
    /// The folder that a single file is named from, if it is under it.
    pub current_dir: PathBuf,
}

impl Workshop {
    /// The checkout that holds the current directory, or else the one that the lens was built in.
    pub fn find() -> Result<Self> {
        let (current_dir, built_in) = (env::current_dir()?, Path::new(env!("CARGO_MANIFEST_DIR")));
        let mut folders = current_dir.ancestors().chain(built_in.ancestors());
        let checkout = folders.find(|dir| dir.join("course/lens/Cargo.toml").is_file());
        let checkout =
            checkout.context("the course has moved: run this inside a checkout of it")?;
        let config = cargo_config2::Config::load_with_cwd(&current_dir)?;
        let home = config.cargo_home().map(PathBuf::from);
        let target_dir = env::var_os("CARGO_TARGET_DIR").filter(|dir| !dir.is_empty());
        // What `cargo install --git` has fetched is cargo's own.
        let target_dir = target_dir
            .map(PathBuf::from)
            .or(home.filter(|it| checkout.starts_with(it)));
        Ok(Self {
            target_dir: path::absolute(target_dir.unwrap_or(checkout.join("target")))?.join("lens"),
            checkout: checkout.to_owned(),
            current_dir,
        })
    }

    /// Reads a path that ends in `.rs`, or the name of a pair, a step or an example.
    pub fn target(&self, name: &Path) -> Result<Target> {
        if name.extension().is_some_and(|it| it == "rs") {
            return Ok(Target::File(name.to_owned()));
        }
        let name = name.to_string_lossy();
        let name = name.trim_end_matches(['/', '\\']);
        if self.pair(name).is_file() {
            return Ok(Target::Pair(name.to_owned()));
        }
        let program = Program::parse(name);
        if let Ok(program) = &program
            && Step::named(&program.package).is_ok()
        {
            return Ok(Target::Program(program.clone()));
        }
        let metadata = cargo::metadata(&self.checkout, None)?;
        let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
        for package in list(&metadata["packages"]) {
            let targets = list(&package["targets"]);
            let examples = targets.iter().filter(|it| it["kind"][0] == "example");
            let package = package["name"].as_str().unwrap_or_default();
            for example in examples.filter_map(|it| it["name"].as_str()) {
                let in_full = format!("{package}/{example}");
                if name == example || name == in_full {
                    return Program::parse(&in_full).map(Target::Program);
                }
            }
        }
        bail!(
            "`{name}` is not a .rs file, a step (v1 to v6), a draft such as lost_wakeup, or a pair \
             (`cargo run -p rosetta` lists them); in a Cargo project, use `cargo lens run`"
        )
    }

    fn pair(&self, name: &str) -> PathBuf {
        self.checkout
            .join("course/rosetta/pairs")
            .join(name)
            .join("main.rs")
    }

    /// Builds all that it can: one broken target does not stop the others.
    pub fn build(&self, targets: &[Target]) -> Result<Vec<Result<Executable>>> {
        let mut selection = BTreeSet::new();
        for target in targets {
            if let Target::Program(Program {
                package, example, ..
            }) = target
            {
                selection.insert(format!("--package={package}"));
                selection.insert(
                    example
                        .as_ref()
                        .map_or("--bins".into(), |it| format!("--example={it}")),
                );
            }
        }
        let programs = match selection.is_empty() {
            true => Built::default(),
            false => cargo::build(
                self.cargo()?
                    .args(selection)
                    .args(["--keep-going", "--features=launcher/tasks"]),
            )?,
        };
        let build = |target: &Target| match target {
            Target::Program(program) => self.program(program, &programs),
            Target::Pair(name) => self.file(name, &self.pair(name), true),
            Target::File(path) => {
                let name = path.file_stem().unwrap_or_default().to_string_lossy();
                self.file(&name, &self.current_dir.join(path), false)
            }
        };
        Ok(targets.iter().map(build).collect())
    }

    fn cargo(&self) -> Result<Command> {
        let mut cargo = cargo::command(&self.checkout);
        cargo.arg("build");
        // The first build takes a minute, and should show that it is under way.
        cargo.args(self.target_dir.exists().then_some("--quiet"));
        cargo::instrument(&mut cargo, &self.checkout, &self.target_dir)?;
        Ok(cargo)
    }

    fn program(&self, program: &Program, built: &Built) -> Result<Executable> {
        let path = built.executables.get(program.name()).with_context(|| {
            let own = built.errors.iter().find(|it| it.contains(&program.package));
            let error = own.or(built.errors.first()).map_or("", |it| it.trim_end());
            format!("`{}` does not build\n{error}", program.command())
        })?;
        Ok(Executable {
            name: program.name().to_owned(),
            root: self.checkout.clone(),
            warnings: String::new(),
            path: path.clone(),
            _folder: None,
        })
    }

    fn file(&self, name: &str, path: &Path, is_pair: bool) -> Result<Executable> {
        let file = SingleFile::read(path)?;
        let kit = file.kit(self.cargo()?, is_pair)?;
        // Not in the system's temporary folder, which may forbid running programs.
        let folder = TempDir::with_prefix_in("file-", &self.target_dir)?;
        let path = folder
            .path()
            .join(format!("{name}{}", env::consts::EXE_SUFFIX));
        let root = if is_pair {
            &self.checkout
        } else {
            &self.current_dir
        };
        Ok(Executable {
            name: name.to_owned(),
            root: root.clone(),
            warnings: file.compile(&kit, &self.checkout, &path)?,
            path,
            _folder: Some(folder),
        })
    }
}
