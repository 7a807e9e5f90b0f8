//! Copies the steps' source with one import swapped, so that the proofs run the real code on a
//! simulated socket or on loom's locks, and no lesson file needs a `cfg`.

use std::path::Path;
use std::{env, fs, io};

const SOCKET: (&str, &str) = ("tokio::net::TcpStream", "crate::socket::TcpStream");
const LOCKS: (&str, &str) = ("std::sync::", "crate::sync::");

fn main() -> io::Result<()> {
    let library = |module: &str| !["lib", "main"].contains(&module);
    copy("v4-reader", "v4_simulated", library, SOCKET)?;
    copy("v5-writer", "v5_simulated", library, SOCKET)?;

    let waiter = |module: &str| ["waiter", "shared"].contains(&module);
    copy("v3-waiter", "v3_loom", waiter, LOCKS)?;
    copy("v4-reader", "v4_loom", waiter, LOCKS)?;
    copy("v5-writer", "v5_loom", waiter, LOCKS)
}

/// Writes the `wanted` modules of `step` to `$OUT_DIR/name/`, with a `mod.rs` to `include!`.
fn copy(
    step: &str,
    name: &str,
    wanted: impl Fn(&str) -> bool,
    (real, stand_in): (&str, &str),
) -> io::Result<()> {
    let source = Path::new("../..").join(step).join("src");
    println!("cargo::rerun-if-changed={}", source.display());
    let copies = Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join(name);
    fs::create_dir_all(&copies)?;

    let mut index = String::new();
    let mut swapped = false;
    for entry in fs::read_dir(source)? {
        let entry = entry?;
        let file = entry.file_name().display().to_string();
        let Some(module) = file.strip_suffix(".rs").filter(|module| wanted(module)) else {
            continue;
        };
        let text = fs::read_to_string(entry.path())?.replace("crate::", "super::");
        swapped |= text.contains(real);
        let path = copies.join(&file);
        fs::write(&path, text.replace(real, stand_in))?;
        index += &format!("#[allow(dead_code)] #[path = {path:?}] pub mod {module};\n");
    }
    // Without this, a copy could go on using the real thing, and its proof would prove nothing.
    assert!(swapped, "{step} no longer imports {real}");
    fs::write(copies.join("mod.rs"), index)
}
