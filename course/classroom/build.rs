//! Records how cargo links this program. That is known to give programs that run here, so the
//! checker links answers in the same way.

use std::env;
use std::path::Path;

fn main() {
    let get = |name| env::var(name).unwrap_or_default();
    // Cargo gives a target a folder of its own only if somebody has asked for that target.
    let target = get("TARGET");
    let asked = Path::new(&get("OUT_DIR")).iter().any(|dir| *dir == *target);
    for (name, value) in [
        ("RUSTC", get("RUSTC")),
        ("TARGET", if asked { target } else { String::new() }),
        ("LINKER", get("RUSTC_LINKER")),
        ("FLAGS", get("CARGO_ENCODED_RUSTFLAGS")),
    ] {
        println!("cargo::rustc-env=BUILT_WITH_{name}={value}");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
