//! Lines on stderr. They share a terminal with a response that may stop in the middle of a line.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static MID_LINE: AtomicBool = AtomicBool::new(false);

/// The name that this program was started under.
pub(crate) fn program() -> String {
    let path = PathBuf::from(std::env::args_os().next().unwrap_or_default());
    path.file_stem().unwrap_or_default().display().to_string()
}

/// Takes note of bytes that went to stdout.
pub(crate) fn printed(bytes: &[u8]) {
    if let Some(&last) = bytes.last() {
        MID_LINE.store(last != b'\n', Relaxed);
    }
}

/// Ends the line that the response left open, if it did.
pub(crate) fn break_line() {
    if MID_LINE.swap(false, Relaxed) {
        write("\n");
    }
}

/// The same, but only for a terminal: a file or a pipe has no prompt to keep clear.
pub(crate) fn break_terminal_line() {
    if io::stdout().is_terminal() {
        break_line();
    }
}

pub(crate) fn say(line: &str) {
    break_terminal_line();
    write(&format!("{line}\n"));
}

/// Says what went wrong, in one line whatever `problem` holds.
pub(crate) fn complain(problem: &str) {
    say(&format!(
        "{}: {}",
        program(),
        problem.replace(char::is_control, " ")
    ));
}

fn write(text: &str) {
    // `eprint!` would panic on a closed stderr, and there is nowhere left to report that.
    let _ = io::stderr().write_all(text.as_bytes());
}
