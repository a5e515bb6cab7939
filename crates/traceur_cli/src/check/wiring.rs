//! Loose ends: names that a level uses and never gives a meaning.

use std::collections::{BTreeMap, BTreeSet};

use traceur::level::Level;
use traceur::mechanism::Mention;
use traceur::motion::file::{mistyped, printable};
use traceur::{Entity, Hues, Name};

use super::enemies::{self, Talk};
use super::{Report, with_copies};

/// Spellings are suggested for this many faults, as each is compared with every name in the level.
const SUGGESTION_LIMIT: usize = 30;

type Known = BTreeSet<Name>;

/// Every name and colour that something in a level answers to.
struct Wiring {
    sent: Known,
    received: Known,
    places: Known,
    keys: Known,
    colours: Hues,
    enemies: BTreeMap<Name, Talk>,
}

pub fn lint(level: &Level, report: &mut Report) {
    let mut wiring = Wiring::of(level);
    let mut suggestions = 0..SUGGESTION_LIMIT;
    for (entity, _) in with_copies(level) {
        let mut expect = |verb: &str, name: &Name, known: &Known, fault: &str| {
            if !known.contains(name) {
                let known = known.iter().map(|known| &**known);
                let alike = suggestions.next().and_then(|_| mistyped(name, known));
                let advice = alike.map(|alike| format!("; did you mean `{}`?", printable(alike)));
                let (name, advice) = (printable(name), advice.unwrap_or_default());
                report.warn_of(entity, format_args!("{verb} `{name}`, {fault}{advice}"));
            }
        };
        let (unheard, unsent) = (
            "a signal that nobody receives",
            "a signal that nobody sends",
        );
        for name in entity.common.sends.iter() {
            expect("sends", name, &wiring.received, unheard);
        }
        for name in received(entity) {
            expect("waits for", name, &wiring.sent, unsent);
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
                // Each kind is spoken of once, at the first entity that brings it into the level.
                Mention::Enemy(kind) => {
                    let mut kinds = vec![kind];
                    while let Some(kind) = kinds.pop() {
                        let talk = wiring.enemies.remove(&kind).unwrap_or_default();
                        let verb = format!("brings a `{}` that waits for", printable(&kind));
                        for name in &talk.hears {
                            expect(&verb, name, &wiring.sent, unsent);
                        }
                        kinds.extend(talk.summons);
                    }
                }
                _ => {}
            }
        }
        let colours = entity.common.colours.iter();
        for hue in colours.filter(|&hue| !wiring.colours.contains(hue)) {
            let cause = "a colour that cannot be obtained from the kit, a pickup or a paint";
            report.warn_of(entity, format_args!("belongs to {}, {cause}", hue.name()));
        }
    }
}

impl Wiring {
    fn of(level: &Level) -> Self {
        let entities = || with_copies(level).map(|(entity, _)| entity);
        let mentions: BTreeSet<_> = entities()
            .flat_map(|each| each.mechanism().mentions())
            .collect();
        let placed = mentions.iter().filter_map(|mention| match mention {
            Mention::Enemy(name) => Some(name.clone()),
            _ => None,
        });
        let enemies = enemies::talk(level, placed.collect());
        let keys = mentions.into_iter().filter_map(|mention| match mention {
            Mention::GivesKey(name) => Some(name),
            _ => None,
        });
        let sent = entities().flat_map(|each| each.common.sends.iter());
        let said = enemies
            .values()
            .flat_map(|talk| talk.sends.union(&talk.maybe));
        let heard = enemies
            .values()
            .flat_map(|talk| talk.hears.union(&talk.maybe));
        Self {
            sent: sent.chain(said).cloned().collect(),
            received: entities()
                .flat_map(received)
                .chain(heard)
                .cloned()
                .collect(),
            places: entities()
                .filter_map(|each| each.common.name.clone())
                .collect(),
            keys: keys
                .chain(level.settings.kit.keys.iter().cloned())
                .collect(),
            colours: obtainable(level),
            enemies,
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
