//! The program's own `tracing` events.

use std::fmt::Debug;
use std::sync::Arc;

use tracing::field::Field;

use super::here::Here;
use super::log::What;
use super::state::{Look, Recorder, SEES_TASKS, with};
use super::task::Lane;
use crate::event::{MAIN, Place, one_line};
use crate::stack;

/// Records an event of the program's own, in the lane of the task that calls this.
pub fn note(name: &str, fields: &str) {
    with(|recorder, here| recorder.note(here, name.into(), fields.into(), None));
}

/// The names of the `tracing` events that the program has emitted, the most recent last.
pub fn latest_notes() -> Vec<String> {
    let notes = with(|recorder, _| Some(Vec::from_iter(recorder.notes.values().cloned())));
    let mut notes = notes.unwrap_or_default();
    notes.sort_by_key(|note| note.1);
    notes.into_iter().map(|note| note.0).collect()
}

pub(super) fn hear(event: &tracing::Event) -> Option<()> {
    let metadata = event.metadata();
    let site = (&raw const *metadata).addr();
    let is_done = with(|recorder, here| {
        let is_known = !recorder.is_heard() && recorder.notes.contains_key(&site);
        is_known.then(|| recorder.count(here, site))
    });
    if is_done.is_some() {
        return None;
    }
    // This runs the program's code, so the recorder must not be locked.
    let (mut name, mut fields) = (String::new(), Vec::new());
    event.record(&mut |field: &Field, value: &dyn Debug| match field.name() {
        "message" => name = text(value),
        key => fields.push(format!("{key}={}", text(value))),
    });
    let place = stack::place(metadata.file()?, metadata.line()?);
    with(|recorder, here| {
        recorder.notes.insert(site, (name.clone(), 0));
        if recorder.count(here, site) {
            return recorder.note(here, name, fields.join(" "), Some(place));
        }
        recorder.pointer = Some((name, place)).filter(|_| recorder.look() != Look::Running);
        None
    })
}

/// Cut short, because two thousand of them are kept.
fn text(value: &dyn Debug) -> String {
    one_line(&String::from_iter(format!("{value:?}").chars().take(500)))
}

impl Recorder {
    /// Returns whether this is an event, and not a pointer to the line of one.
    fn count(&mut self, here: &Here, site: usize) -> bool {
        let Some((name, number)) = self.notes.get_mut(&site) else {
            return false;
        };
        if name == "Pending" || name == "wake" {
            if name == "Pending" {
                self.paused(here, "");
            }
            return false;
        }
        self.events += 1;
        (*number, self.moved, self.noted) = (self.events, self.now, self.now);
        self.looking = SEES_TASKS;
        if let Some(main) = &mut self.main {
            main.look = match main.look {
                Look::Running | Look::WentOn => Look::WentOn,
                _ => Look::None,
            };
        }
        true
    }

    fn note(&mut self, here: &Here, name: String, fields: String, at: Option<Place>) -> Option<()> {
        let lane = self.lane_here(here, &at.clone().unwrap_or_default());
        let lane = lane.unwrap_or_else(|| {
            let (name, spawned_at) = (MAIN.to_owned(), None);
            Arc::new(Lane { name, spawned_at })
        });
        self.record(&lane, What::Note(name, fields), None, at)
            .map(drop)
    }
}
