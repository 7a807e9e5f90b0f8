//! One call on a stack, and whose code it is.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use crate::event::Place;
use crate::recording::ROOT_VARIABLE;

/// Where Rust and cargo keep other people's code.
const FOREIGN: [&str; 6] = [
    "/rustc/",
    "/rustlib/",
    "/rust/deps/",
    "/registry/src/",
    "/git/checkouts/",
    "/vendor/",
];

/// Code that only passes a call on.
const PLUMBING: [&str; 13] = [
    "core::",
    "std::",
    "alloc::",
    "backtrace::",
    "cooked_waker::",
    "lens::",
    "tracing::",
    "tracing_core::",
    "tracing_subscriber::",
    "tokio::runtime::task::waker::",
    "tokio::loom::",
    "__rust",
    "_Unwind",
];

/// The folder that the program's own files are named from.
pub(crate) fn root() -> &'static Path {
    static ROOT: LazyLock<PathBuf> = LazyLock::new(|| {
        let root = env::var_os(ROOT_VARIABLE).map(PathBuf::from);
        root.or(env::current_dir().ok()).unwrap_or_default()
    });
    &ROOT
}

pub(crate) fn place(file: &str, line: u32) -> Place {
    let path = Path::new(file);
    let short = path.strip_prefix(root()).or(path.strip_prefix("."));
    Place::new(&short.unwrap_or(path).to_string_lossy(), line)
}

/// Whether a file is the program's own, and not a library's.
pub(crate) fn is_own(file: &str) -> bool {
    let file = file.replace('\\', "/");
    file.ends_with(".rs") && !FOREIGN.iter().any(|folder| file.contains(folder))
}

#[derive(Debug, PartialEq)]
pub(crate) struct Frame {
    /// Its path, which begins with the type's if it belongs to one.
    pub function: String,
    /// Its place, if that is in the program's own code.
    pub own: Option<Place>,
    position: (u32, u32),
}

impl Frame {
    pub fn new(function: &str, file: &str, line: u32, column: u32) -> Self {
        let dropped = function.strip_prefix("core::ptr::drop_in_place<");
        let function = dropped.unwrap_or(function).trim_start_matches(['<', '&']);
        // For `<T as Trait>::method`, the trait has to do.
        let blanket = function
            .split_once(" as ")
            .filter(|(of, _)| !of.contains("::"));
        let function = blanket.map_or(function, |(_, path)| path);
        let ours = function.starts_with("lens::") || function.contains(" as lens::");
        Self {
            function: function.trim_start_matches("mut ").to_owned(),
            own: (line > 0 && !ours && is_own(file)).then(|| place(file, line)),
            position: (line, column),
        }
    }

    /// The last part of its path.
    pub fn name(&self) -> &str {
        self.function.rsplit("::").next().unwrap_or_default()
    }

    /// Compilers and systems differ in how they name closures and `async` bodies.
    pub fn is_closure(&self) -> bool {
        let starts = ["{{closure", "{closure", "{async_", "closure$", "async_"];
        let name = self.name();
        name.contains(['{', '$']) && starts.iter().any(|start| name.starts_with(start))
    }

    /// Whether a task's poll begins here.
    pub fn is_root(&self) -> bool {
        let is = |start: &str, part: &str| {
            self.function.starts_with(start) && self.function.contains(part)
        };
        is("tokio::runtime::task::core::Core", ">::poll")
            || is("tokio::runtime::", "::block_on")
            || is("lens::", "::poll_main")
    }

    pub fn is_plumbing(&self) -> bool {
        PLUMBING
            .iter()
            .any(|start| self.function.starts_with(start))
    }

    /// Whether this library function might poll more than one future.
    pub fn may_branch(&self) -> bool {
        let is_tokio = self.function.starts_with("tokio::");
        let both = ["::timeout::", "::copy_bidirectional::"];
        !(self.is_plumbing() || is_tokio) || both.iter().any(|it| self.function.contains(it))
    }
}
