//! The enemies, patterns, weapons and shared values that files define.

mod build;
mod file;
mod resolve;
mod roster;
mod schema;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use serde_json::Value as Json;
use traceur_motion::file::{FileError, Source};

use self::file::File;
use self::roster::Roster;
pub use self::roster::{EnemyKind, PatternId, WeaponId};
pub use self::schema::Section;
use super::{Pattern, Weapon};
use crate::{Name, Registry, World, enemy};

macro_rules! embed {
    ($($path:literal,)*) => {
        [$((concat!("built-in ", $path), include_str!(concat!("../../../definitions/", $path))),)*]
    };
}

/// Each built-in file's name and text.
const BUILT_IN: &[(&str, &str)] = &embed![
    "patterns.toml",
    "weapons.toml",
    "enemies/grunt.toml",
    "enemies/kamikaze.toml",
    "enemies/soldier.toml",
    "enemies/spiral_turret.toml",
];

/// The most text in the files that one project or level names, whose parsed trees are held at once.
const TEXT_LIMIT_MEBIBYTES: usize = 8;

/// Everything that can be named: the built-in definitions, and files that add to or replace them.
#[derive(Clone, Debug)]
pub struct Definitions {
    /// Each replaces what earlier ones define under the same name.
    files: Vec<File>,
    /// For each section, the file that defines each name.
    origins: [BTreeMap<Name, usize>; Section::ALL.len()],
    patterns: Roster<PatternId, Pattern>,
    weapons: Roster<WeaponId, Weapon>,
    enemies: Roster<EnemyKind, enemy::Definition>,
}

impl Default for Definitions {
    fn default() -> Self {
        Self::clone(&Self::built_in())
    }
}

impl Definitions {
    /// The built-in definitions alone, loaded once.
    pub fn built_in() -> Arc<Self> {
        static SHARED: LazyLock<Arc<Definitions>> = LazyLock::new(|| {
            let loaded = Definitions::load(&Registry::default(), &[]);
            Arc::new(loaded.unwrap_or_else(|error| unreachable!("{error}")))
        });
        SHARED.clone()
    }

    /// The built-in definitions, and then those of each file.
    pub fn load(registry: &Registry, sources: &[Source]) -> Result<Self, FileError> {
        let built_in = BUILT_IN.iter().map(|&(name, text)| Source::new(name, text));
        let files = built_in.chain(sources.iter().cloned()).map(File::whole);
        build::build(registry, files.collect())
    }

    /// Reads the files that a project or a level names.
    pub(crate) fn read_files(paths: &[PathBuf]) -> Result<Vec<Source>, FileError> {
        let mut bytes = 0;
        let read = |path: &PathBuf| {
            let source = Source::read(path)?;
            bytes += source.text.len();
            if bytes > TEXT_LIMIT_MEBIBYTES << 20 {
                let cause = format!(
                    "takes the definitions past the limit of {TEXT_LIMIT_MEBIBYTES} MiB in all"
                );
                return Err(FileError::new(source.name, cause));
            }
            Ok(source)
        };
        paths.iter().map(read).collect()
    }

    /// These definitions with more files. One with the name of a file that is here already takes
    /// that one's place, which is how to reload it.
    pub fn with(&self, registry: &Registry, sources: &[Source]) -> Result<Self, FileError> {
        self.with_files(registry, sources.iter().cloned().map(File::whole))
    }

    /// As [`Self::with`], for definitions that are the table `key` of some other file, such as a level.
    pub fn with_section(
        &self,
        registry: &Registry,
        source: &Source,
        key: &'static str,
    ) -> Result<Self, FileError> {
        self.with_files(registry, [File::part(source.clone(), key)])
    }

    fn with_files(
        &self,
        registry: &Registry,
        more: impl IntoIterator<Item = File>,
    ) -> Result<Self, FileError> {
        let mut files = self.files.clone();
        for file in more {
            match (files.iter_mut()).find(|old| old.source.name == file.source.name) {
                Some(old) => old.source = file.source,
                None => files.push(file),
            }
        }
        // A shared value may have changed, so everything is read again.
        build::build(registry, files)
    }

    /// The files that were added to the built-in ones, in order. Each has the key of the table that
    /// holds its definitions, unless that is the whole file.
    pub fn sources(&self) -> impl Iterator<Item = (&Source, Option<&'static str>)> {
        let added = self.files.iter().skip(BUILT_IN.len());
        added.map(|file| (&*file.source, file.key))
    }

    /// The names in a section, in alphabetical order.
    pub fn names(&self, section: Section) -> impl Iterator<Item = &str> {
        self.origins[section as usize].keys().map(|name| &**name)
    }

    /// A definition as it is written, with shared values still named, and the file that holds it.
    pub fn written(&self, section: Section, name: &str) -> Option<(&Source, Json)> {
        let file = &self.files[*self.origins[section as usize].get(name)?];
        let mut whole = file.json().ok()?;
        let value = file
            .table(&mut whole)
            .get_mut(section.key())?
            .get_mut(name)?;
        Some((&file.source, value.take()))
    }

    /// `source` with one definition set to `value` or else removed, and its other text and comments
    /// kept. Give the result to [`Self::with`] to check it and try it, and write it out to save it.
    /// For a new file, pass one with no text.
    pub fn rewrite(
        &self,
        source: &Source,
        section: Section,
        name: &str,
        value: Option<&Json>,
    ) -> Result<Source, FileError> {
        let known = (self.files.iter()).find(|file| file.source.name == source.name);
        let file = File {
            key: known.and_then(|file| file.key),
            ..File::whole(source.clone())
        };
        file.rewrite(section, name, value)
    }
}

macro_rules! look_ups {
    ($($roster:ident: $what:literal, $id:ty => $definition:ty, $get:ident $named:ident $name:ident;)*) => {
        impl Definitions {$(
            #[doc = concat!("The ", $what, " that `id` names.")]
            pub fn $get(&self, id: $id) -> Option<&$definition> {
                self.$roster.get(&id).map(|entry| &entry.1)
            }

            #[doc = concat!("The id of the ", $what, " of this name, if there is one.")]
            pub fn $named(&self, name: &str) -> Option<$id> {
                Some(<$id>::of(name)).filter(|id| self.$roster.contains_key(id))
            }

            #[doc = concat!("The name of the ", $what, " that `id` names.")]
            pub fn $name(&self, id: $id) -> Option<&Name> {
                self.$roster.get(&id).map(|entry| &entry.0)
            }
        )*}
    };
}

look_ups! {
    patterns: "pattern", PatternId => Pattern, pattern pattern_named pattern_name;
    weapons: "weapon", WeaponId => Weapon, weapon weapon_named weapon_name;
    enemies: "enemy", EnemyKind => enemy::Definition, enemy enemy_named enemy_name;
}

impl World {
    /// Changes the definitions in the middle of play. Enemies, weapons and volleys follow their
    /// names; projectiles in the air fly on as they were.
    pub fn set_definitions(&mut self, definitions: Arc<Definitions>) {
        let old = std::mem::replace(&mut self.definitions, definitions);
        enemy::adopt(self, &old);
    }
}
