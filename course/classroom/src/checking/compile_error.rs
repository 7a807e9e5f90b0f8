//! rustc's messages, with an explanation for the three errors that async newcomers meet.

use serde::Deserialize;

use crate::checking::verdict;

/// The first errors are the cause, and the rest mostly follow from them.
const MOST_SHOWN: usize = 3;

#[derive(Deserialize)]
struct Message {
    level: String,
    rendered: String,
    spans: Vec<Span>,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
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

    fn texts(&self, level: &str, only_in_answer: bool) -> Vec<&str> {
        let in_answer = |span: &Span| span.file_name.ends_with(&self.file);
        self.all
            .iter()
            .filter(|message| message.level == level)
            .filter(|message| !only_in_answer || message.spans.iter().any(in_answer))
            .map(|message| message.rendered.trim_end())
            .filter(|text| !text.starts_with("error: aborting due to"))
            .collect()
    }

    pub fn warnings(&self) -> String {
        first_few(&self.texts("warning", true))
    }

    pub fn explain_errors(&self) -> String {
        let own = self.texts("error", true);
        let errors = if own.is_empty() {
            self.texts("error", false)
        } else {
            own.clone()
        };
        let mut parts = vec![
            first_few(&errors),
            self.noise.lines().take(20).collect::<Vec<_>>().join("\n"),
        ];
        if let Some(topic) = errors
            .iter()
            .take(MOST_SHOWN)
            .find_map(|error| topic(error))
        {
            parts.push(verdict::explanation(topic));
        } else if own.is_empty() && errors.iter().any(|error| error.contains("-->")) {
            parts.push(verdict::explanation("changed-signature"));
        }
        parts.retain(|part| !part.is_empty());
        parts.join("\n\n")
    }
}

fn first_few(texts: &[&str]) -> String {
    let cut = |text: &&str| text.chars().take(6000).collect::<String>();
    let mut shown: Vec<_> = texts.iter().take(MOST_SHOWN).map(cut).collect();
    if texts.len() > MOST_SHOWN {
        shown.push(format!("(and {} more)", texts.len() - MOST_SHOWN));
    }
    shown.join("\n\n")
}

/// The heading in docs/diagnoses.md that explains this error.
fn topic(error: &str) -> Option<&'static str> {
    let any = |texts: &[&str]| texts.iter().any(|text| error.contains(text));
    if any(&[
        "cannot be sent between threads",
        "cannot be shared between threads",
    ]) {
        Some("not-send")
    } else if any(&["[E0373]", "[E0521]", "[E0597]"]) && any(&["spawn", "'static", "async block"]) {
        Some("borrow-in-spawn")
    } else if any(&[
        "consider `await`ing",
        "found future",
        "applied to type `impl Future",
    ]) {
        Some("missing-await")
    } else {
        None
    }
}
