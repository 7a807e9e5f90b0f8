//! Has cargo build, and reads what it made.

use std::collections::{BTreeSet, HashMap};
use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// The cargo that started this program, or else the one on the `PATH`.
pub fn command(dir: &Path) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(dir);
    cargo
}

/// Makes a build in `dir` one in which the lens sees every task and can name lines. Such a build
/// needs a `target_dir` of its own. The project's other flags stay as they are.
#[cfg(feature = "targets")]
pub fn instrument(cargo: &mut Command, dir: &Path, target_dir: &Path) -> Result<()> {
    let config = cargo_config2::Config::load_with_cwd(dir)?;
    let mut flags = config.rustflags(config.host_triple()?)?.unwrap_or_default();
    flags
        .flags
        .extend(["--cfg", "tokio_unstable"].map(String::from));
    cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.encode()?);
    cargo.arg("--target-dir").arg(target_dir);
    for profile in ["dev", "release"] {
        cargo.arg(format!("--config=profile.{profile}.debug='limited'"));
        cargo.arg(format!("--config=profile.{profile}.strip='none'"));
    }
    // The recorder runs on every poll. The program itself, and tokio, are built as they would be.
    let lens = concat!("--config=profile.dev.package.", env!("CARGO_PKG_NAME"));
    let settings = ["opt-level=1", "debug-assertions=false"];
    cargo.args(settings.map(|setting| format!("{lens}.{setting}")));
    Ok(())
}

/// What cargo knows of the workspace's own packages.
pub fn metadata(dir: &Path, manifest: Option<&OsStr>) -> Result<Value> {
    let mut cargo = command(dir);
    cargo.args(["metadata", "--no-deps", "--format-version=1"]);
    cargo.args(
        manifest
            .iter()
            .flat_map(|&it| ["--manifest-path".as_ref(), it]),
    );
    let output = cargo.output().context("cannot start cargo")?;
    let said = String::from_utf8_lossy(&output.stderr);
    let said = said.trim().trim_start_matches("error: ");
    ensure!(output.status.success(), "{said}");
    Ok(serde_json::from_slice(&output.stdout)?)
}

/// What one build made, and what it had to say about the rest.
#[derive(Debug, Default)]
pub struct Built {
    /// Whether everything was built.
    pub success: bool,
    /// By the name of the binary or example.
    pub executables: HashMap<String, PathBuf>,
    /// The `.rlib` files or shared libraries, by the name that code uses for the crate.
    pub libraries: HashMap<String, PathBuf>,
    /// Where rustc finds those and the procedural macros, which a target keeps apart.
    pub search_path: BTreeSet<PathBuf>,
    /// The manifests and source folders of the libraries that come from no registry.
    pub sources: BTreeSet<PathBuf>,
    /// rustc's errors, as it would print them.
    pub errors: Vec<String>,
}

/// Runs `cargo`, which is a `cargo build` with all its arguments. Cargo's own words go to stderr.
pub fn build(cargo: &mut Command) -> Result<Built> {
    let cargo = cargo.arg("--message-format=json").stderr(Stdio::inherit());
    let output = cargo.output().context("cannot start cargo")?;
    let mut built = Built {
        success: output.status.success(),
        ..Built::default()
    };
    // A procedural macro may print lines of its own between cargo's.
    for line in output.stdout.split(|&byte| byte == b'\n') {
        if let Ok(message) = serde_json::from_slice(line) {
            built.add(&message);
        }
    }
    Ok(built)
}

impl Built {
    fn add(&mut self, message: &Value) -> Option<()> {
        let (name, said) = (message["target"]["name"].as_str()?, &message["message"]);
        if said["level"] == "error" {
            self.errors.push(said["rendered"].as_str()?.to_owned());
        } else if let Some(path) = message["executable"].as_str() {
            self.executables.insert(name.to_owned(), path.into());
        } else if let kind @ ("lib" | "dylib" | "proc-macro") =
            message["target"]["kind"][0].as_str()?
        {
            // The last file is in `deps`, beside the crates that it needs. The first may be a copy.
            let file = Path::new(message["filenames"].as_array()?.last()?.as_str()?);
            self.search_path.insert(file.parent()?.to_owned());
            let library = match kind {
                "lib" => Some(file.with_extension("rlib")),
                "dylib" => Some(file.to_owned()),
                _ => None,
            };
            self.libraries
                .extend(library.map(|file| (name.replace('-', "_"), file)));
            if message["package_id"].as_str()?.starts_with("path+") {
                let root = Path::new(message["target"]["src_path"].as_str()?);
                let manifest = Path::new(message["manifest_path"].as_str()?);
                self.sources
                    .extend([root.parent()?, manifest].map(Into::into));
            }
        }
        Some(())
    }
}
