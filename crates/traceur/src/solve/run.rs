//! A world that is being played, and the state of its puzzle.

use glam::Vec3;
use traceur_motion::{Character, Input};

use super::cast::Part;
use crate::mechanism::Kind;
use crate::{Memory, Player, PlayerId, World};

/// The fact of a part that has left the world.
const GONE: u32 = 1;

/// Things that move count as in another state once they are this many metres on.
const STRIDE_METRES: f32 = 1.5;

/// Only movers this near the player, in metres, set one visit to a place apart from another.
const NEARBY_METRES: f32 = 12.0;

#[derive(Clone)]
pub struct Run {
    pub world: World,
    pub id: PlayerId,
    /// One for each part: how it was when it last came to rest.
    pub facts: Vec<u32>,
}

impl Run {
    pub fn new(world: World, id: PlayerId, parts: &[Part]) -> Self {
        let mut run = Self {
            world,
            id,
            facts: vec![0; parts.len()],
        };
        run.take_stock(parts);
        run
    }

    pub fn player(&self) -> &Player {
        let player = self.world.player(self.id);
        player.expect("the search stops when its player is despawned")
    }

    pub fn character(&self) -> &Character {
        &self.player().character
    }

    /// Runs a tick. Returns false if the player is lost.
    pub fn step(&mut self, input: Input) -> bool {
        self.world.step(&[(self.id, input)]);
        let floor = self.world.level().bounds.min.y.max(self.world.kill_plane());
        self.world.player(self.id).is_some_and(|player| {
            let (character, height) = (&player.character, player.tuning.body.height);
            player.health.is_alive() && character.position.y > floor - 2.0 * height
        })
    }

    /// Brings the facts up to date.
    pub fn take_stock(&mut self, parts: &[Part]) {
        for (part, fact) in parts.iter().zip(&mut self.facts) {
            let Some(thing) = self.world.thing(part.id) else {
                *fact = GONE;
                continue;
            };
            let ticking = self.world.is_ticking(part.id);
            if part.is_prop || ticking && !part.is_remote {
                continue;
            }
            let detail = match part.kind {
                _ if ticking => *fact >> 3,
                Kind::Point => digest(thing.memory()) as u32,
                Kind::Solid => mix(0, lattice(thing.centre() - part.centre)) as u32,
                Kind::Volume => thing.is_powered().into(),
            };
            *fact = detail << 3 | u32::from(thing.is_on()) << 2 | u32::from(thing.is_spent()) << 1;
        }
    }

    /// Names the state of the puzzle: the facts, and what the player has.
    pub fn stage(&self) -> u64 {
        let facts = (self.facts.iter()).fold(0, |hash, &fact| mix(hash, fact.into()));
        mix(facts, self.hand())
    }

    /// Names what the player holds and the colour that it has chosen.
    pub fn hand(&self) -> u64 {
        let held = self
            .world
            .held(self.id)
            .map_or(0, |prop| slotmap::Key::data(&prop).as_ffi());
        mix(
            held,
            self.world.colour().map_or(0, |colour| colour as u64 + 1),
        )
    }

    /// Names what will not last: where the nearby movers and loose props are.
    pub fn passing(&self, parts: &[Part]) -> u64 {
        let feet = self.character().position;
        let movers = parts.iter().filter(|part| part.kind == Kind::Solid);
        let movers = movers.filter(|part| part.is_prop || self.world.is_ticking(part.id));
        movers.fold(0, |hash, part| {
            let centre = self
                .world
                .thing(part.id)
                .map_or(part.centre, |thing| thing.centre());
            let counts =
                centre.distance(feet) < NEARBY_METRES && self.world.held(self.id) != Some(part.id);
            match lattice(centre - part.centre) {
                offset if counts && offset != 0 => mix(hash, offset),
                _ => hash,
            }
        })
    }
}

/// An offset, coarsely, as one number. A small one is 0.
fn lattice(offset: Vec3) -> u64 {
    let cells = (offset / STRIDE_METRES).round().as_ivec3().to_array();
    cells.iter().fold(0, |hash, &cell| mix(hash, cell as u64))
}

/// Adds a value to a hash.
pub fn mix(hash: u64, value: u64) -> u64 {
    (hash.rotate_left(23) ^ value).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

fn digest(memory: &Memory) -> u64 {
    let bytes = postcard::to_stdvec(memory).unwrap_or_default();
    bytes.iter().fold(0, |hash, &byte| mix(hash, byte.into()))
}
