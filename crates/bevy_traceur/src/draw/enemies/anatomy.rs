//! The parts that an enemy's blocks give it.

use serde_json::Value;
use traceur::{combat::Definitions, enemy::Definition};

/// The most barrels that are drawn, and the least angle between two, in degrees.
const MOST_BARRELS: usize = 16;
const BARREL_GAP: f32 = 8.0;
/// The blocks that have a part of their own, or need none.
const KNOWN: [&str; 9] = [
    "stationary",
    "ground_chase",
    "hover_chase",
    "patrol",
    "peek",
    "run_to_cover",
    "shoot",
    "melee",
    "explode",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::draw) enum Carriage {
    Plinth,
    Legs,
    Rotor,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::draw) struct Anatomy {
    pub carriage: Carriage,
    /// The heading of each, in radians.
    pub barrels: Vec<f32>,
    pub hammer: bool,
    /// The radius of its blast.
    pub bomb: Option<f32>,
    pub shield: bool,
    pub pennant: bool,
    /// Whether it has a game's own block.
    pub badge: bool,
}

/// The settings of every use of a block, however deep in a definition.
fn uses<'a>(value: &'a Value, block: &str, found: &mut Vec<&'a Value>) {
    found.extend(value.get(block));
    let members = value.as_object().into_iter().flat_map(|it| it.values());
    for inner in members.chain(value.as_array().into_iter().flatten()) {
        uses(inner, block, found);
    }
}

impl Anatomy {
    pub fn of(definition: &Definition, definitions: &Definitions) -> Self {
        let states = definition.states();
        let settings = |block| {
            let mut found = Vec::new();
            uses(definition.written(), block, &mut found);
            found
        };
        let patterns = settings("shoot").into_iter().filter_map(|shoot| {
            definitions.pattern(definitions.pattern_named(shoot["pattern"].as_str()?)?)
        });
        let mut bearings = Vec::<f32>::new();
        for bearing in patterns.flat_map(|pattern| pattern.bearings()) {
            let is_apart = |other: &f32| (bearing - other).abs() >= BARREL_GAP;
            if bearings.len() < MOST_BARRELS && bearings.iter().all(is_apart) {
                bearings.push(bearing);
            }
        }
        if bearings.is_empty() && definition.has("shoot") {
            bearings.push(0.0);
        }
        let radius = settings("explode")
            .iter()
            .find_map(|it| it["radius"].as_f64());
        let usual = traceur::enemy::abilities::Explode::default().radius;
        let mut blocks = (states.iter()).flat_map(|it| it.abilities().chain([it.movement()]));
        Self {
            carriage: match states {
                _ if states.iter().any(|state| state.hovers) => Carriage::Rotor,
                _ if states.iter().all(|it| it.movement() == "stationary") => Carriage::Plinth,
                _ => Carriage::Legs,
            },
            barrels: bearings.into_iter().map(f32::to_radians).collect(),
            hammer: definition.has("melee"),
            bomb: (definition.has("explode")).then(|| radius.map_or(usual, |it| it as f32)),
            shield: definition.has("run_to_cover"),
            pennant: definition.has("patrol"),
            badge: blocks.any(|name| !KNOWN.contains(&name)),
        }
    }
}
