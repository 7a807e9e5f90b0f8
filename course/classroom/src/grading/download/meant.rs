//! Which exercise a file is meant to answer.

use crate::content::catalog::Catalog;
use crate::grading::download::item::Item;
use crate::grading::download::label::{is_serial, stem_and_copy};

type Text = Result<String, String>;

/// The exercise, and its answer. `waiter_final.rs` may or may not be the answer to `waiter`, so
/// that is left to the instructor.
pub fn meant(catalog: &Catalog, file: &str, item: &Item, text: Text) -> Option<(String, Text)> {
    let (stem, _) = stem_and_copy(file);
    if let Ok(exercise) = catalog.find(file).or_else(|_| catalog.find(&stem)) {
        return Some((exercise.name.clone(), text));
    }
    let stem = stem.replace(['_', ' ', '.'], "-");
    let names = catalog.exercises.iter().map(|exercise| &exercise.name);
    let fits = names.filter_map(|name| Some((name, stem.strip_prefix(name)?.strip_prefix('-')?)));
    let (name, rest) = fits.max_by_key(|(name, _)| name.len())?;
    let doubt = || {
        let place = &item.place;
        format!(
            "{place} is not graded: it is not called {name}.rs, or it needs its --exercises DIR"
        )
    };
    Some((
        name.clone(),
        if is_serial(rest) { text } else { Err(doubt()) },
    ))
}
