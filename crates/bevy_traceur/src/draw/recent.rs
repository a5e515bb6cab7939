//! How long ago things happened, for whatever flinches, kicks or shakes afterwards.

use std::collections::BTreeMap;

use bevy::prelude::*;
use traceur::{EventKind, Who, combat, enemy, mechanism};

use crate::WorldEvent;

/// Nothing is remembered for longer than this, in seconds.
const MEMORY: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Beat {
    Hurt,
    Fired,
    Swung,
    Armed,
    Refused,
}

/// The seconds since each.
#[derive(Resource, Default)]
pub(super) struct Recent(BTreeMap<(Who, Beat), f32>);

impl Recent {
    /// 1 as it happens, falling to 0 after `seconds`.
    pub fn fading(&self, who: Who, beat: Beat, seconds: f32) -> f32 {
        let age = self.0.get(&(who, beat));
        age.map_or(0.0, |age| (1.0 - age / seconds).max(0.0))
    }
}

pub(super) fn note(
    time: Res<Time>,
    mut events: MessageReader<WorldEvent>,
    mut recent: ResMut<Recent>,
) {
    recent.0.retain(|_, age| {
        *age += time.delta_secs();
        *age < MEMORY
    });
    for WorldEvent { event, .. } in events.read() {
        let beat = match event.kind {
            EventKind::Combat(combat::Event::Hurt { .. }) => Beat::Hurt,
            EventKind::Combat(combat::Event::Fired) => Beat::Fired,
            EventKind::Combat(combat::Event::Armed { .. }) => Beat::Armed,
            EventKind::Enemy(enemy::Event::Swung) => Beat::Swung,
            EventKind::Puzzle(mechanism::Event::Locked { .. }) => Beat::Refused,
            _ => continue,
        };
        recent.0.insert((event.who, beat), 0.0);
    }
}
