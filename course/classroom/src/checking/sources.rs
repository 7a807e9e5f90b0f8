//! Lays out the crate that the checker builds: an answer, its checks, and what surrounds them.

use std::path::Path;

use anyhow::Result;

use crate::content::exercise::Exercise;
use crate::files;

pub fn write_sources(dir: &Path, exercise: &Exercise, answer: &str) -> Result<()> {
    let write = |name: &str, text: &str| files::write(&dir.join(name), text);
    write(&exercise.file(), answer)?;
    write("checks.rs", &exercise.checks()?)?;
    for rig in files::list(&files::package().join("rigs"))? {
        match files::name(&rig).as_str() {
            "shared.rs" => write("shared.rs", &files::read(&rig)?)?,
            // Where `mod feeding;` in checks.rs finds it.
            name => write(&format!("checks/{name}"), &files::read(&rig)?)?,
        }
    }
    let main = "fn main() {\n    checks::main()\n}\n";
    for (name, text) in exercise.surroundings(answer, &exercise.file(), main)? {
        match name.as_str() {
            // Before the answer, where its macros cannot reach.
            "main.rs" => write(&name, &text.replacen('\n', "\nmod checks;\n", 1))?,
            "shared.rs" => write("shared/original.rs", &text)?,
            _ => write(&name, &text)?,
        }
    }
    Ok(())
}
