//! Compiles a program that is one file. Cargo builds the crates that it may use, once. For the file
//! itself rustc alone is quicker, and waits for no lock.

use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};

use super::cargo::{self, Built};
use super::source;

const LENS: &str = env!("CARGO_PKG_NAME");
/// What a single file may use, and what some pairs need besides.
const CRATES: [&str; 5] = ["lens", "tokio", "tokio_util", "futures", "bytes"];
const PAIR_CRATES: [&str; 4] = ["tempfile", "reqwest", "test_server", "tokio_rusqlite"];

pub(super) struct SingleFile {
    path: PathBuf,
    text: String,
}

impl SingleFile {
    pub fn read(path: &Path) -> Result<Self> {
        let text = fs::read_to_string(path);
        Ok(Self {
            text: text.with_context(|| format!("cannot read {}", path.display()))?,
            path: path::absolute(path)?,
        })
    }

    /// Has `cargo`, which is a `cargo build` in the checkout, build the crates that it may use.
    pub fn kit(&self, mut cargo: Command, is_pair: bool) -> Result<Built> {
        cargo.args(["--no-default-features", "--package", LENS]);
        cargo.arg(format!("--features={LENS}/kit"));
        // The file is compiled with rustc's default, and the two have to agree.
        cargo.arg("--config=profile.dev.panic='unwind'");
        let uses = |names: &[&str]| names.iter().any(|name| self.text.contains(name));
        if is_pair && uses(&PAIR_CRATES) {
            cargo.arg("--package=rosetta");
            cargo.args(uses(&PAIR_CRATES[1..]).then_some("--features=rosetta/heavy"));
        }
        let kit = cargo::build(&mut cargo)?;
        let errors = kit.errors.concat();
        ensure!(kit.success, "tokio and the lens do not build\n{errors}");
        Ok(kit)
    }

    /// Compiles a watched copy, beside the `executable` that it makes, and returns the warnings.
    /// rustc runs in `checkout`, so that rustup picks the toolchain that built the kit.
    pub fn compile(&self, kit: &Built, checkout: &Path, executable: &Path) -> Result<String> {
        let (dir, file) = self
            .path
            .parent()
            .zip(self.path.file_name())
            .context("not a file")?;
        let folder = executable.parent().context("not a file")?;
        let remap = format!("--remap-path-prefix={}={}", folder.display(), dir.display());
        let compile = |source: &Path| {
            let mut rustc = rustc(kit);
            rustc.current_dir(checkout).arg(&remap).arg(source);
            let output = rustc.arg("-o").arg(executable).output();
            let output = output.context("cannot start rustc")?;
            let said = String::from_utf8_lossy(&output.stderr).into_owned();
            anyhow::Ok((output.status.success(), said))
        };
        fs::write(folder.join(file), source::watched(&self.text, dir))?;
        let (success, said) = compile(&folder.join(file))?;
        if success {
            return Ok(said);
        }
        // Errors are clearer about the file as it was written.
        let file = file.display();
        match compile(&self.path)? {
            (false, errors) => bail!("{file} does not compile\n{}", errors.trim_end()),
            (true, _) => bail!(
                "{file} compiles only where it is: use a Cargo project and `cargo lens run`\n{}",
                said.trim_end()
            ),
        }
    }
}

fn rustc(kit: &Built) -> Command {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--edition=2024", "--crate-name=program"]);
    rustc.arg("-Cdebuginfo=limited");
    for folder in &kit.search_path {
        rustc.arg(format!("-Ldependency={}", folder.display()));
    }
    for name in CRATES.iter().chain(&PAIR_CRATES) {
        let library = kit.libraries.get(*name);
        rustc.args(library.map(|file| format!("--extern={name}={}", file.display())));
    }
    rustc
}
