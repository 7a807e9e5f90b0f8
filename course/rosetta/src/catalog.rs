//! The list of pairs, read from `pairs.toml`.

use serde::Deserialize;

/// Every pair, in reading order.
#[derive(Deserialize)]
pub struct Catalog {
    #[serde(rename = "pair")]
    pub pairs: Vec<Pair>,
}

/// One folder under `pairs/`.
#[derive(Deserialize)]
pub struct Pair {
    pub name: String,
    pub title: String,
    pub group: String,
    /// The cargo feature that the Rust side needs, if any.
    pub feature: Option<String>,
}

impl Catalog {
    pub fn load() -> Self {
        toml::from_str(include_str!("../pairs.toml")).expect("pairs.toml is compiled in and tested")
    }

    /// Finds a pair. Python spells `wait_for` where we have `wait-for`, so both are accepted.
    pub fn find(&self, typed: &str) -> Result<&Pair, String> {
        let name = typed.trim().to_lowercase().replace('_', "-");
        if let Some(pair) = self.pairs.iter().find(|pair| pair.name == name) {
            return Ok(pair);
        }
        let likeness = |pair: &Pair| strsim::normalized_damerau_levenshtein(&pair.name, &name);
        let hint = (self.pairs.iter())
            .filter(|pair| likeness(pair) >= 0.5)
            .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
            .map(|pair| format!("; did you mean `{}`?", pair.name))
            .unwrap_or_default();
        Err(format!("no pair is named {typed:?}{hint}"))
    }

    /// The names and titles, under their groups.
    pub fn listing(&self) -> String {
        let mut text = String::new();
        for group in self.pairs.chunk_by(|a, b| a.group == b.group) {
            text += &format!("{}\n", group[0].group);
            for pair in group {
                text += &format!("  {:<17}{}", pair.name, pair.title);
                if let Some(feature) = &pair.feature {
                    text += &format!(" [--features {feature}]");
                }
                text += "\n";
            }
            text += "\n";
        }
        text
    }
}
