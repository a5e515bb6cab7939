//! Loose ends: names that a level uses and never gives a meaning.

use std::collections::BTreeSet;

use serde_json::Value;
use traceur::combat::Section;
use traceur::level::Level;
use traceur::mechanism::Mention;
use traceur::motion::file::{mistyped, printable};
use traceur::{Entity, Hues, Name};

use super::Report;

/// Spellings are suggested for this many faults, as each is compared with every name in the level.
const SUGGESTION_LIMIT: usize = 100;

type Known = BTreeSet<Name>;

/// Every name and colour that something in a level answers to.
struct Wiring {
    sent: Known,
    received: Known,
    places: Known,
    keys: Known,
    colours: Hues,
}

pub fn lint(level: &Level, report: &mut Report) {
    let wiring = Wiring::of(level);
    for entity in &level.entities {
        let (class, common, origin) = (entity.class(), &entity.common, Some(&entity.origin));
        let mut expect = |verb: &str, name: &Name, known: &Known, fault: &str| {
            if known.contains(name) {
                return;
            }
            let alike = || mistyped(name, known.iter().map(|known| &**known));
            let alike = (report.warnings.len() < SUGGESTION_LIMIT)
                .then(alike)
                .flatten();
            let advice = alike.map(|alike| format!("; did you mean `{}`?", printable(alike)));
            let (name, advice) = (printable(name), advice.unwrap_or_default());
            report.warn(
                origin,
                format!("this `{class}` {verb} `{name}`, {fault}{advice}"),
            );
        };
        for name in common.sends.iter() {
            expect(
                "sends",
                name,
                &wiring.received,
                "a signal that nobody receives",
            );
        }
        for name in received(entity) {
            expect(
                "waits for",
                name,
                &wiring.sent,
                "a signal that nobody sends",
            );
        }
        for mention in entity.mechanism().mentions() {
            match mention {
                Mention::Marker(name) => {
                    expect(
                        "leads to",
                        &name,
                        &wiring.places,
                        "but no marker has that name",
                    );
                }
                Mention::NeedsKey(name) => {
                    expect("needs the key", &name, &wiring.keys, "which does not exist");
                }
                _ => {}
            }
        }
        for hue in common
            .colours
            .iter()
            .filter(|&hue| !wiring.colours.contains(hue))
        {
            let cause = "a colour that cannot be obtained from the kit, a pickup or a paint";
            report.warn(
                origin,
                format!("this `{class}` belongs to {}, {cause}", hue.name()),
            );
        }
    }
}

impl Wiring {
    fn of(level: &Level) -> Self {
        let entities = || level.entities.iter();
        let mentions: BTreeSet<_> = entities()
            .flat_map(|each| each.mechanism().mentions())
            .collect();
        // An enemy's blocks may send or hear a signal, and a game's own blocks do not say which.
        let mut of_enemies = Known::new();
        for mention in &mentions {
            if let Mention::Enemy(name) = mention
                && let Some((_, definition)) = level.definitions.written(Section::Enemies, name)
            {
                gather_words(&definition, &mut of_enemies);
            }
        }
        let keys = mentions.into_iter().filter_map(|mention| match mention {
            Mention::GivesKey(name) => Some(name),
            _ => None,
        });
        let sent = entities().flat_map(|each| each.common.sends.iter());
        let received = entities().flat_map(|each| received(each));
        Self {
            sent: sent.chain(&of_enemies).cloned().collect(),
            received: received.chain(&of_enemies).cloned().collect(),
            places: entities()
                .filter_map(|each| each.common.name.clone())
                .collect(),
            keys: keys
                .chain(level.settings.kit.keys.iter().cloned())
                .collect(),
            colours: obtainable(level),
        }
    }
}

fn received(entity: &Entity) -> impl Iterator<Item = &Name> {
    entity
        .common
        .receives
        .iter()
        .chain(&*entity.common.removed_by)
}

fn gather_words(value: &Value, words: &mut Known) {
    match value {
        Value::String(word) => drop(words.insert(word.as_str().into())),
        Value::Array(items) => items.iter().for_each(|item| gather_words(item, words)),
        Value::Object(table) => table.values().for_each(|item| gather_words(item, words)),
        _ => {}
    }
}

/// A pickup or a paint counts only once the world can show a colour in which it is active.
fn obtainable(level: &Level) -> Hues {
    let settings = &level.settings;
    let mut colours = (settings.kit.colours).union(settings.world_colour.into_iter().collect());
    // A round that goes on adds at least one of eight colours.
    loop {
        let active = level.entities.iter().filter(|entity| {
            let own = entity.common.colours;
            own.is_empty() || own.iter().any(|hue| colours.contains(hue))
        });
        let mentions = active.flat_map(|entity| entity.mechanism().mentions());
        let given = mentions.filter_map(|mention| match mention {
            Mention::GivesColour(hue) | Mention::ShowsColour(hue) => Some(hue),
            _ => None,
        });
        let more = colours.union(given.collect());
        if more == colours {
            return colours;
        }
        colours = more;
    }
}
