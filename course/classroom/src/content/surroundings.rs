//! The crate around an answer: a step's library, and the exercise that is `given`.

use anyhow::{Context, Result};

use crate::content::exercise::Exercise;
use crate::files;

impl Exercise {
    /// The exercise that is `given` but has no solution here. The learner's answer stands in.
    pub fn builds_on(&self) -> Option<&str> {
        let solved = |given: &&str| self.dir.with_file_name(given).join("solution.rs").exists();
        self.given.as_deref().filter(|given| !solved(given))
    }

    fn given_code(&self, given: &str) -> Result<String> {
        let neighbour = self.dir.with_file_name(given);
        if self.builds_on().is_none() {
            return files::read(&neighbour.join("solution.rs"));
        }
        let neighbour = Self::load(&neighbour)
            .with_context(|| format!("`given` of `{}` names no folder beside it", self.name))?;
        let answer = self.work.as_ref().map(|work| work.join(neighbour.file()));
        let answer = answer.and_then(|path| files::read(&path).ok());
        answer.map_or_else(|| neighbour.starter(), Ok)
    }

    /// The rest of the crate around `answer`, as file names and texts. Its root is main.rs, which
    /// finds the answer at `answer_path` and ends in `main`.
    pub fn surroundings(
        &self,
        answer: &str,
        answer_path: &str,
        main: &str,
    ) -> Result<Vec<(String, String)>> {
        let mut modules = match (&self.base, &self.part) {
            (Some(base), Some(part)) => base.source_of(part, answer).library()?,
            (Some(base), None) => base.library()?,
            _ => Vec::new(),
        };
        let library = modules.iter().position(|(name, _)| name == "lib.rs");
        let library = library.map(|index| modules.remove(index).1);
        let library = library.unwrap_or_default();

        let mut root =
            "//! The crate around the exercise. The checker uses its own copy.\n".to_owned();
        let path = format!("#[path = \"{answer_path}\"]\n");
        let declaration = self.part.as_ref().map(|part| format!("mod {part};"));
        for line in library.lines().filter(|line| !line.starts_with("//!")) {
            if declaration
                .as_ref()
                .is_some_and(|text| line.ends_with(text))
            {
                root += &path;
                // Public, or what the exercise adds to the module would be dead code.
                root += &format!("pub {}\n", line.trim_start_matches("pub "));
            } else if line.starts_with("mod ") {
                // The learner may not call all of it yet.
                root += &format!("#[allow(dead_code)]\n{line}\n");
            } else {
                root += &format!("{line}\n");
            }
        }
        match &self.part {
            Some(part) => modules.retain(|(name, _)| *name != format!("{part}.rs")),
            None => root += &format!("\n{path}pub mod answer;\n"),
        }
        if let Some(given) = &self.given {
            root += "pub mod given;\n";
            modules.push(("given.rs".to_owned(), self.given_code(given)?));
        }
        modules.push(("main.rs".to_owned(), format!("{root}\n{main}")));
        Ok(modules)
    }
}
