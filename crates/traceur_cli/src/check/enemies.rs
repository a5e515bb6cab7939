//! The signals that enemies send and listen for.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;
use traceur::enemy::actions::{Pulse, Summon};
use traceur::enemy::conditions::SignalHeld;
use traceur::enemy::{Block, Blocks};
use traceur::level::Level;
use traceur::{Name, Registry};

/// What one kind of enemy's blocks name.
#[derive(Default)]
pub struct Talk {
    pub sends: BTreeSet<Name>,
    pub hears: BTreeSet<Name>,
    /// The words in the settings of a game's own blocks, which do not say what they do with them.
    pub maybe: BTreeSet<Name>,
    pub summons: BTreeSet<Name>,
}

/// The talk of the kinds that are `placed` in a level, and of those that they summon.
pub fn talk(level: &Level, mut placed: Vec<Name>) -> BTreeMap<Name, Talk> {
    let built_in = names(&Registry::default().blocks);
    let own = &names(&level.registry.blocks) - &built_in;
    let (definitions, mut kinds) = (&level.definitions, BTreeMap::new());
    while let Some(name) = placed.pop() {
        let enemy = (definitions.enemy_named(&name)).and_then(|kind| definitions.enemy(kind));
        if let Some(enemy) = enemy.filter(|_| !kinds.contains_key(&name)) {
            let mut talk = Talk::default();
            talk.read(enemy.written(), &own);
            placed.extend(talk.summons.iter().cloned());
            kinds.insert(name, talk);
        }
    }
    kinds
}

impl Talk {
    fn read(&mut self, value: &Value, own: &BTreeSet<&str>) {
        for item in value.as_array().into_iter().flatten() {
            self.read(item, own);
        }
        for (key, settings) in value.as_object().into_iter().flatten() {
            match key.as_str() {
                Pulse::NAME => gather_words(settings, &mut self.sends),
                SignalHeld::NAME => gather_words(settings, &mut self.hears),
                Summon::NAME => gather_words(settings, &mut self.summons),
                key if own.contains(key) => gather_words(settings, &mut self.maybe),
                _ => self.read(settings, own),
            }
        }
    }
}

fn names(blocks: &Blocks) -> BTreeSet<&'static str> {
    let doers = blocks.movements.names().chain(blocks.abilities.names());
    let deciders = blocks.conditions.names().chain(blocks.actions.names());
    doers.chain(deciders).collect()
}

fn gather_words(value: &Value, words: &mut BTreeSet<Name>) {
    match value {
        Value::String(word) => drop(words.insert(word.as_str().into())),
        Value::Array(items) => items.iter().for_each(|item| gather_words(item, words)),
        Value::Object(table) => table.values().for_each(|item| gather_words(item, words)),
        _ => {}
    }
}
