//! Which kind of TOML file its author meant.

use traceur::Registry;
use traceur::motion::file::{FileError, Form, Source, nearest};

use crate::editor::Kind;

/// What an entry counts for when a kind has its key, or one like it.
const EXACT: usize = 4;
const ALIKE: usize = 1;

impl Kind {
    /// The kind that knows most of the keys at the top of the file; of equals, the first.
    pub fn of(source: &Source, registry: &Registry) -> Result<Self, FileError> {
        let document = source.toml_tree()?;
        let entries = document.get_ref().as_table().into_iter().flatten();
        let entries = entries.map(|(key, value)| (&**key.get_ref(), value.get_ref().is_array()));
        let entries = Vec::from_iter(entries.filter(|&(key, _)| key != "format"));
        if entries.is_empty() {
            let cause = "the file is empty; expected a level, a tuning or definitions";
            return Err(source.error(0..0, cause));
        }
        let score = |kind: &Self| -> usize {
            let schema = kind.schema(registry);
            let form = Form::new(&schema);
            let score = |&(key, is_list): &(&str, bool)| {
                let name = nearest(key, form.fields().map(|(name, _)| name))?;
                let has_its_shape = form.field(name)?.allows("array") == is_list;
                Some(if name == key { EXACT } else { ALIKE } + usize::from(has_its_shape))
            };
            entries.iter().filter_map(score).sum()
        };
        let best = Self::ALL.into_iter().rev().max_by_key(score);
        Ok(best.unwrap_or(Self::Level))
    }
}
