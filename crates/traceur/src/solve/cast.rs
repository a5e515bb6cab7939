//! Which of a level's things can matter to finishing it, and how each is worked.

use std::collections::BTreeSet;

use glam::Vec3;

use crate::enemy::Spawner;
use crate::mechanism::classes::{Finish, Viewpoint};
use crate::mechanism::{Kind, Mention, Sensor};
use crate::props::Prop;
use crate::{Entity, Name, Thing, ThingId, World};

/// Classes that do nothing for a player but send signals and give what they mention.
const PASSIVE: [&str; 17] = [
    "and",
    "button",
    "checkpoint",
    "counter",
    "cover",
    "delay",
    "enemy",
    "hazard",
    "lever",
    "marker",
    "not",
    "or",
    "pickup",
    "plate",
    "target",
    "trigger",
    "viewpoint",
];

/// A thing that can matter.
pub struct Part {
    pub id: ThingId,
    /// Where it begins.
    pub centre: Vec3,
    pub kind: Kind,
    pub is_finish: bool,
    pub is_prop: bool,
    /// Whether it places enemies, whose deaths are then its signal.
    pub spawns: bool,
    /// Whether it gives the player something.
    pub gives: bool,
    pub usable: bool,
    pub shootable: bool,
    /// Whether it notices those who come near.
    pub senses: bool,
    /// Whether it works from afar, so that its being on is news even while it is timed.
    pub is_remote: bool,
    /// The way to look from it, if it is a viewpoint.
    pub sight: Option<Vec3>,
    /// The parts whose signals it listens for.
    pub senders: Vec<usize>,
}

/// The parts of the world as it is now.
pub fn cast(world: &World) -> Vec<Part> {
    let things: Vec<(ThingId, &Thing)> = world.things().collect();
    let armed = world.level().settings.kit.weapons.iter().next().is_some();
    let mut matters: Vec<bool> = (things.iter())
        .map(|(_, thing)| acts(thing.entity(), armed))
        .collect();
    // Each round adds a sender or ends the loop.
    loop {
        let listeners = things.iter().zip(&matters).filter(|(_, matters)| **matters);
        let heard: BTreeSet<&Name> = listeners
            .flat_map(|(thing, _)| hears(thing.1.entity()))
            .collect();
        let mut grew = false;
        for ((_, thing), matters) in things.iter().zip(&mut matters) {
            if !*matters
                && thing
                    .entity()
                    .common
                    .sends
                    .iter()
                    .any(|name| heard.contains(name))
            {
                (*matters, grew) = (true, true);
            }
        }
        if !grew {
            break;
        }
    }
    let chosen = things
        .into_iter()
        .zip(matters)
        .filter(|(_, matters)| *matters);
    let chosen: Vec<(ThingId, &Thing)> = chosen.map(|(thing, _)| thing).collect();
    (chosen.iter())
        .map(|&(id, thing)| Part::new(world, id, thing, &chosen))
        .collect()
}

fn hears(entity: &Entity) -> impl Iterator<Item = &Name> {
    (entity.common.receives.iter()).chain(entity.common.removed_by.iter())
}

/// Whether it matters for its own sake.
fn acts(entity: &Entity, armed: bool) -> bool {
    match entity.class() {
        "solid" | "hazard" => hears(entity).next().is_some(),
        class => !PASSIVE.contains(&class) || gives(entity, armed),
    }
}

/// Whether it gives anything of use. One weapon works a switch as well as another.
fn gives(entity: &Entity, armed: bool) -> bool {
    (entity.mechanism().mentions().iter()).any(|mention| match mention {
        Mention::Ability(_) | Mention::GivesKey(_) | Mention::GivesColour(_) => true,
        Mention::Weapon(_) => !armed,
        _ => false,
    })
}

impl Part {
    fn new(world: &World, id: ThingId, thing: &Thing, all: &[(ThingId, &Thing)]) -> Self {
        let entity = thing.entity();
        let (mechanism, view) = (entity.mechanism(), entity.settings().map(Viewpoint::view));
        let tells = |sender: &Thing| {
            let mut names = sender.entity().common.sends.iter();
            names.any(|sent| hears(entity).any(|name| name == sent))
        };
        Self {
            id,
            centre: thing.centre(),
            kind: mechanism.body().kind,
            is_finish: entity.settings::<Finish>().is_some(),
            is_prop: entity.settings::<Prop>().is_some(),
            spawns: world.options().enemies && entity.settings::<Spawner>().is_some(),
            gives: gives(entity, false),
            usable: mechanism.usable(&entity.common),
            shootable: mechanism.mentions().contains(&Mention::Shootable),
            senses: mechanism.sensor(entity.bounds()) != Sensor::None && entity.class() != "hazard",
            is_remote: !entity.common.receives.is_empty(),
            sight: view.map(|view| -view.then(&entity.pose).rotation.z_axis),
            senders: (0..all.len()).filter(|&at| tells(all[at].1)).collect(),
        }
    }

    /// Whether a player can do anything to it.
    pub fn is_workable(&self) -> bool {
        self.usable || self.shootable || self.senses || self.spawns
    }
}
