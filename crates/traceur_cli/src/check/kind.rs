//! Which kind of TOML file its author meant.

use traceur::Registry;
use traceur::motion::file::{FileError, Form, Source, nearest};

use crate::editor::Kind;

/// What a key counts for when a kind has it, and when a kind has one like it.
const EXACT: usize = 3;
const ALIKE: usize = 1;

impl Kind {
    /// The kind that knows most of the keys at the top of the file; of equals, the first.
    pub fn of(source: &Source, registry: &Registry) -> Result<Self, FileError> {
        let document = source.toml_tree()?;
        let entries = document.get_ref().as_table().into_iter().flatten();
        let keys = entries.map(|(key, _)| key.get_ref().as_ref());
        let keys: Vec<&str> = keys.filter(|&key| key != "format").collect();
        if keys.is_empty() {
            let cause = "the file is empty; expected a level, a tuning or definitions";
            return Err(source.error(0..0, cause));
        }
        let score = |kind: &Self| -> usize {
            let schema = kind.schema(registry);
            let known = || Form::new(&schema).fields().map(|(name, _)| name);
            let score = |&key: &&str| match nearest(key, known()) {
                Some(name) if name == key => EXACT,
                Some(_) => ALIKE,
                None => 0,
            };
            keys.iter().map(score).sum()
        };
        Ok(Self::ALL
            .into_iter()
            .rev()
            .max_by_key(score)
            .unwrap_or(Self::Level))
    }
}
