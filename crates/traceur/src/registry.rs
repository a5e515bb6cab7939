//! Every kind of block that files can name, built in or a game's own.

use std::fmt;
use std::sync::{Arc, OnceLock};

use schemars::Schema;
use serde_json::Value;
use traceur_motion::Move;
use traceur_motion::file::Form;

use crate::mechanism::{self, AnyMechanism};
use crate::{combat, enemy};

/// The blocks that loaders, schemas, editor files and inspectors know. The default holds the
/// built-in ones.
#[derive(Clone, Debug)]
pub struct Registry {
    /// A game's own moves.
    pub moves: traceur_motion::Registry,
    /// The classes of entity that levels hold.
    pub mechanisms: Catalogue<dyn AnyMechanism>,
    /// What enemies are assembled from.
    pub blocks: enemy::Blocks,
    /// The kinds of shot pattern.
    pub patterns: combat::Patterns,
}

impl Default for Registry {
    fn default() -> Self {
        let bare = Self {
            moves: Default::default(),
            mechanisms: Default::default(),
            blocks: Default::default(),
            patterns: Default::default(),
        };
        enemy::register(crate::props::register(mechanism::register(bare)))
    }
}

impl Registry {
    /// This registry with one more move; see [`traceur_motion::Registry::with_move`].
    pub fn with_move<M: Move>(mut self) -> Self {
        self.moves = self.moves.with_move::<M>();
        self
    }
}

/// The blocks of one family, in the order that they were added.
pub struct Catalogue<T: ?Sized> {
    blocks: Vec<Arc<Block<T>>>,
    /// The schema of the files that they are written in, which takes milliseconds to compose.
    whole: Arc<OnceLock<Schema>>,
}

/// One kind of block.
pub struct Block<T: ?Sized> {
    /// What files call it.
    pub name: &'static str,
    /// Its settings, with their ranges, units, defaults and help.
    pub schema: Schema,
    /// One with the default settings.
    pub example: Arc<T>,
    /// Makes one from a table of settings.
    pub build: fn(&Value) -> serde_json::Result<Arc<T>>,
}

impl<T: ?Sized> Block<T> {
    /// Its [`Self::schema`], ready to be asked.
    pub fn form(&self) -> Form<'_> {
        Form::new(&self.schema)
    }
}

impl<T: ?Sized> Catalogue<T> {
    /// Adds a kind of block.
    ///
    /// # Panics
    /// If its name is taken.
    pub fn add(&mut self, block: Block<T>) {
        let name = block.name;
        assert!(self.get(name).is_none(), "the name `{name}` is taken");
        self.blocks.push(Arc::new(block));
        self.whole = Arc::default();
    }

    /// What `compose` makes of these blocks, which is kept until another is added.
    pub(crate) fn whole(&self, compose: impl FnOnce() -> Schema) -> &Schema {
        self.whole.get_or_init(compose)
    }

    /// The kind of this name.
    pub fn get(&self, name: &str) -> Option<&Block<T>> {
        self.iter().find(|block| block.name == name)
    }

    /// Every kind.
    pub fn iter(&self) -> impl Iterator<Item = &Block<T>> {
        self.blocks.iter().map(Arc::as_ref)
    }

    /// Every kind's name.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.iter().map(|block| block.name)
    }
}

impl<T: ?Sized> Default for Catalogue<T> {
    fn default() -> Self {
        Self {
            blocks: Vec::new(),
            whole: Arc::default(),
        }
    }
}

impl<T: ?Sized> Clone for Catalogue<T> {
    fn clone(&self) -> Self {
        Self {
            blocks: self.blocks.clone(),
            whole: self.whole.clone(),
        }
    }
}

impl<T: ?Sized> fmt::Debug for Catalogue<T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_list().entries(self.names()).finish()
    }
}
