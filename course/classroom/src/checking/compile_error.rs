//! rustc's messages, with advice where they leave no doubt about the cause.

use serde::Deserialize;

use crate::checking::kit::CRATES;
use crate::checking::manual;
use crate::checking::verdict::Verdict;

/// The first errors are the cause, and the rest mostly follow from them.
const MOST_SHOWN: usize = 3;

/// What rustc says of the code around a `todo!()`.
const UNUSED: [&str; 4] = [
    "unused_variables",
    "unused_mut",
    "unused_imports",
    "dead_code",
];

#[derive(Deserialize)]
struct Message {
    level: String,
    message: String,
    code: Option<Code>,
    rendered: String,
    spans: Vec<Span>,
}

#[derive(Deserialize)]
struct Code {
    code: String,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    is_primary: bool,
    /// Where the macro was called, if this is in a macro's code.
    expansion: Option<Box<Expansion>>,
}

#[derive(Deserialize)]
struct Expansion {
    span: Span,
}

impl Span {
    fn is_in(&self, file: &str) -> bool {
        let (folder, name) = self.file_name.rsplit_once(['/', '\\']).unwrap_or_default();
        (folder.ends_with("exercises") && name == file)
            || (self.expansion.as_ref()).is_some_and(|call| call.span.is_in(file))
    }
}

impl Message {
    fn is_in(&self, file: &str) -> bool {
        let mut spans = self.spans.iter();
        spans.any(|span| span.is_primary && span.is_in(file))
    }

    fn is(&self, codes: &[&str]) -> bool {
        (self.code.as_ref()).is_some_and(|code| codes.contains(&code.code.as_str()))
    }

    fn says(&self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.rendered.contains(text))
    }

    /// As rustc shows it, unless that quotes another file of the crate.
    fn discreet(&self, file: &str) -> String {
        let lines = self.rendered.lines().map(str::trim_start);
        let mut places = lines.filter(|line| line.starts_with("--> ") || line.starts_with("::: "));
        let own = |place: &str| {
            place
                .replace('\\', "/")
                .contains(&format!("exercises/{file}:"))
        };
        match places.all(own) {
            true => first_few(&[self]),
            false => (self.rendered.lines().take(2).collect::<Vec<_>>()).join("\n"),
        }
    }

    /// rustc reports this where the future is spawned, which may be in the checks.
    fn is_not_send(&self) -> bool {
        let headline = "future cannot be sent between threads";
        self.message.starts_with(headline) && !self.says(&["restricting"])
    }

    /// The heading in docs/diagnoses.md that explains this error in an answer.
    fn topic(&self) -> Option<&'static str> {
        if self.is_not_send() {
            Some("not-send")
        } else if self.is(&["E0373", "E0521", "E0597"]) && self.says(&["spawn("]) {
            Some("borrow-in-spawn")
        } else if self.is(&["E0277"])
            && self.says(&["Unpin"])
            && self.says(&["Future`", "StreamExt"])
        {
            Some("not-unpin")
        } else if self.says(&["consider `await`ing"]) {
            Some("missing-await")
        } else {
            None
        }
    }

    /// A forgotten `use` gets the same error, but then rustc knows what is meant.
    fn names_an_unknown_crate(&self) -> bool {
        self.is(&["E0432", "E0433", "E0463"])
            && self.says(&["unlinked crate", "can't find crate"])
            && !self.says(&["consider importing", "similar name", "similar path"])
    }
}

pub struct Messages {
    all: Vec<Message>,
    /// What is not JSON: rustc itself has crashed, or could not start.
    noise: String,
    file: String,
}

impl Messages {
    pub fn parse(output: &str, exercise: &str) -> Self {
        let (mut all, mut noise) = (Vec::new(), String::new());
        for line in output.lines() {
            match serde_json::from_str(line) {
                Ok(message) => all.push(message),
                Err(_) => noise.extend(line.chars().take(300).chain(['\n'])),
            }
        }
        let file = format!("{exercise}.rs");
        Self { all, noise, file }
    }

    /// Those in the answer. What an `unfinished` one, or its scratch `main`, leaves unused is no news.
    pub fn warnings(&self, unfinished: bool) -> String {
        let mut warnings: Vec<_> = self.all.iter().collect();
        warnings.retain(|warning| warning.level == "warning" && warning.is_in(&self.file));
        let scratch = |warning: &&Message| warning.message == "function `main` is never used";
        if unfinished || warnings.iter().any(scratch) {
            warnings.retain(|warning| !warning.is(&UNUSED));
        }
        first_few(&warnings)
    }

    /// The verdict on a build that has failed.
    pub fn verdict(&self) -> Verdict {
        let errors = self.all.iter().filter(|message| {
            message.level.starts_with("error") && !message.message.starts_with("aborting due to")
        });
        let (mut own, others): (Vec<_>, Vec<_>) = errors.partition(|error| error.is_in(&self.file));
        // A macro such as `select!` repeats one error for each place where it uses its argument.
        own.dedup_by(|a, b| a.rendered.lines().take(2).eq(b.rendered.lines().take(2)));
        let shown = if own.is_empty() { &others } else { &own };
        let noise: Vec<_> = self.noise.lines().take(20).collect();
        let detail = [first_few(shown), noise.join("\n")].join("\n\n");

        let mut verdict = Verdict::failed("compile-error", detail.trim());
        let discreet = own.iter().take(MOST_SHOWN).map(|e| e.discreet(&self.file));
        verdict.own_errors = Vec::from_iter(discreet).join("\n\n");
        verdict.doubtful = own.is_empty() || !others.is_empty();
        verdict.topic = match (own.first(), others.first()) {
            (Some(_), _) => own.iter().take(MOST_SHOWN).find_map(|error| error.topic()),
            (_, Some(error)) if error.is_not_send() => Some("not-send"),
            (_, Some(error)) if !error.spans.is_empty() => Some("changed-signature"),
            _ => None,
        };
        if own.iter().any(|error| error.names_an_unknown_crate()) {
            let crates = CRATES.join(", ");
            verdict.advice = format!("Besides std, an answer may use these crates: {crates}.");
        } else if let Some(topic) = verdict.topic {
            verdict.advice = manual::explanation(topic);
        }
        verdict
    }
}

fn first_few(messages: &[&Message]) -> String {
    let cut = |message: &&Message| message.rendered.trim_end().chars().take(6000).collect();
    let mut shown: Vec<String> = messages.iter().take(MOST_SHOWN).map(cut).collect();
    if messages.len() > MOST_SHOWN {
        shown.push(format!("(and {} more)", messages.len() - MOST_SHOWN));
    }
    shown.join("\n\n")
}
