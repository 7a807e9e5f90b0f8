//! Lays out the crate that the checker builds: an answer, its checks, and what surrounds them.

use std::path::Path;

use anyhow::Result;

use crate::content::exercise::Exercise;
use crate::files;

/// Writes the answer to `dir`/exercises, and all else under `inner`, which is empty or ends in `/`.
/// With the `purpose` `private`, the private checks take the place of the others.
pub fn write_sources(
    dir: &Path,
    inner: &str,
    exercise: &Exercise,
    answer: &str,
    purpose: &str,
) -> Result<()> {
    files::write(&dir.join(exercise.file()), answer)?;
    let write = |name: &str, text: &str| files::write(&dir.join(inner).join(name), text);
    let (file, checks) = match exercise.private_checks()? {
        Some(checks) if purpose == "private" => ("private.rs", checks),
        _ => ("checks.rs", exercise.checks()?),
    };
    write(file, &checks)?;
    for rig in files::list(&files::package().join("rigs"))? {
        write(&files::name(&rig), &files::read(&rig)?)?;
    }
    // In a function, where the answer cannot name them, and before it, out of its macros' reach.
    let main = format!("\nfn main() {{ #[path = {file:?}] mod checks; checks::main() }}\n");
    let up = if inner.is_empty() { "" } else { "../" };
    for (name, text) in exercise.surroundings(answer, &format!("{up}{}", exercise.file()), "")? {
        match name.as_str() {
            "main.rs" => write(&name, &text.replacen('\n', &main, 1))?,
            "shared.rs" => write("shared/original.rs", &text)?,
            _ => write(&name, &text)?,
        }
    }
    Ok(())
}
