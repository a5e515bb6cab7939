//! The kinds of pattern, built in or a game's own.

use std::fmt::Debug;
use std::ops::Deref;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::{Layout, burst, radial, sequence, single, spread, wave};
use crate::enemy::schema::standalone;
use crate::{Block, Catalogue, Registry};

/// A kind of shot pattern. Its fields are its settings in files.
///
/// A setting that names another pattern is declared with `#[schemars(extend("names" = "pattern"))]`.
pub trait Shape: Debug + Send + Sync {
    /// Adds each shot to `layout`, and passes on any refusal.
    fn lay_out(&self, layout: &mut Layout) -> Result<(), String>;
}

/// The kinds of shot pattern. The default holds the built-in ones.
#[derive(Clone, Debug)]
pub struct Patterns(Catalogue<dyn Shape>);

impl Default for Patterns {
    fn default() -> Self {
        let mut patterns = Self(Catalogue::default());
        patterns.add::<single::Single>("single");
        patterns.add::<burst::Burst>("burst");
        patterns.add::<spread::Spread>("spread");
        patterns.add::<radial::Radial>("radial");
        patterns.add::<wave::Wave>("wave");
        patterns.add::<sequence::Sequence>("sequence");
        patterns
    }
}

impl Deref for Patterns {
    type Target = Catalogue<dyn Shape>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl Patterns {
    fn add<S>(&mut self, name: &'static str)
    where
        S: Shape + Default + DeserializeOwned + JsonSchema + 'static,
    {
        self.0.add(Block {
            name,
            schema: standalone::<S>(),
            example: Arc::new(S::default()),
            build: |settings| Ok(Arc::new(S::deserialize(settings)?)),
        });
    }

    /// The shape that a file has written as `{ name = settings }`, or left out.
    pub(super) fn build(&self, written: &Json) -> Result<Arc<dyn Shape>, String> {
        let choice = written.as_object().and_then(|table| table.iter().next());
        match choice.and_then(|(name, settings)| Some((self.get(name)?, settings))) {
            Some((block, settings)) => (block.build)(settings).map_err(|error| error.to_string()),
            None => Ok(Arc::new(single::Single::default())),
        }
    }
}

impl Registry {
    /// This registry with one more kind of shot pattern.
    ///
    /// # Panics
    /// If the name is taken.
    pub fn with_pattern<S>(mut self, name: &'static str) -> Self
    where
        S: Shape + Default + DeserializeOwned + JsonSchema + 'static,
    {
        self.patterns.add::<S>(name);
        self
    }
}
