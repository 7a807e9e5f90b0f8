//! One thing that happened, and the line of text that stands for it.

use std::fmt::{self, Display};
use std::fs;
use std::path::Path;

/// The lane of the future in `block_on`.
pub const MAIN: &str = "main";

/// A line of source code.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place {
    /// With `/` between folders. The program's own files are relative to its root, if under it.
    pub file: String,
    /// Counted from 1.
    pub line: u32,
}

impl Place {
    /// Takes a path as any system writes it.
    pub fn new(file: &str, line: u32) -> Self {
        let file = one_line(file).replace('\\', "/");
        Self { file, line }
    }

    /// Reads `file:line`.
    pub fn parse(text: &str) -> Option<Self> {
        let (file, line) = text.rsplit_once(':')?;
        Some(Self::new(file, line.parse().ok()?))
    }

    /// The text of the line, if its file can be read under `root`.
    pub fn code(&self, root: &Path) -> Option<String> {
        let text = fs::read_to_string(root.join(&self.file)).ok()?;
        let line = text.lines().nth(self.line.checked_sub(1)? as usize)?;
        Some(one_line(line.trim()).chars().take(100).collect())
    }

    /// The file without its folders.
    pub fn file_name(&self) -> &str {
        self.file.rsplit('/').next().unwrap_or_default()
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// Something that a task did, or that was done to it.
///
/// | `name` | `fields` | `place` |
/// |---|---|---|
/// | `spawn` | `by=LANE` | the call of `spawn` |
/// | `poll` | | the `.await` where it goes on, or at first where it was spawned |
/// | `Pending` | `waker=kept` or `waker=lost`, and `on=WORD` if known | the innermost `.await` |
/// | `wake` | `by=`, see [`Event::cause`] | the line that woke it, or else the `.await` |
/// | `Ready` | | where it was spawned |
/// | `dropped` | `polls=N`: it ended unfinished, and with 0 it never ran | where it last waited |
/// | `panicked` | `message=TEXT` | the panic |
/// | any other | those of a `tracing` event in the program's own code | that event |
///
/// As text it is one line: microseconds, lane, name, file, line and fields, with tabs between them.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// Since the recording began.
    pub micros: u64,
    /// The task: [`MAIN`], `task 2`, `job 3` for a blocking job, or `connection`, `connection 2`
    /// and so on for those that a `connection.rs` spawned.
    pub lane: String,
    /// What happened.
    pub name: String,
    /// The line to show for it.
    pub place: Option<Place>,
    /// `key=value`, with spaces between them.
    pub fields: String,
}

/// What called a waker.
#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    /// The task or job in this lane, which may be the woken task itself.
    Task(String),
    /// A timer was due.
    Timer,
    /// A socket, a pipe or a signal was ready.
    Socket,
    /// A thread that is not the runtime's.
    Thread,
    /// The runtime, in a build that cannot tell why.
    Runtime,
}

impl Event {
    /// Reads what [`Display`] wrote. Half a line is no event.
    pub fn parse(line: &str) -> Option<Self> {
        let columns: Vec<_> = line.splitn(6, '\t').collect();
        let [micros, lane, name, file, line, fields] = columns[..] else {
            return None;
        };
        Some(Self {
            micros: micros.parse().ok()?,
            lane: lane.to_owned(),
            name: name.to_owned(),
            place: Some(Place::new(file, line.parse().ok()?)).filter(|_| !file.is_empty()),
            fields: fields.to_owned(),
        })
    }

    /// The first word of a field.
    pub fn field(&self, key: &str) -> Option<&str> {
        let mut words = self.fields.split(' ');
        words.find_map(|word| word.strip_prefix(key)?.strip_prefix('='))
    }

    /// A field that is a count.
    pub fn number(&self, key: &str) -> Option<u64> {
        self.field(key)?.parse().ok()
    }

    /// Who is behind a `wake` or a `spawn`.
    pub fn cause(&self) -> Option<Cause> {
        let caused = matches!(&self.name[..], "wake" | "spawn");
        Some(match self.field("by").filter(|_| caused)? {
            "timer" => Cause::Timer,
            "socket" => Cause::Socket,
            "thread" => Cause::Thread,
            "runtime" => Cause::Runtime,
            lane => Cause::Task(lane.replace('_', " ")),
        })
    }

    /// Whether this is a `Pending` that left nobody able to wake the task.
    pub fn lost_its_waker(&self) -> bool {
        self.name == "Pending" && self.field("waker") == Some("lost")
    }
}

impl Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let place = self.place.as_ref();
        let (file, line) = place.map_or(("", 0), |place| (&place.file, place.line));
        let (name, fields) = (one_line(&self.name), one_line(&self.fields));
        let Self { micros, lane, .. } = self;
        write!(f, "{micros}\t{lane}\t{name}\t{file}\t{line}\t{fields}")
    }
}

/// A program may trace any text, and one event has to stay one line.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
