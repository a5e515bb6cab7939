//! The last few seconds of the watched player, for the trail and the speed graph.

use std::collections::VecDeque;

use bevy::prelude::*;

use crate::{Motion, PlayerCamera};

/// How long is remembered, in seconds.
const SPAN: f32 = 8.0;

#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub feet: Vec3,
    /// Across the ground.
    pub speed: f32,
    pub grounded: bool,
}

#[derive(Resource, Default)]
pub(super) struct History {
    /// Oldest first.
    pub moments: VecDeque<Moment>,
    pub capacity: usize,
}

pub(super) fn record(
    time: Res<Time>,
    camera: Single<&PlayerCamera>,
    players: Query<&Motion>,
    mut history: ResMut<History>,
) {
    let Ok(motion) = players.get(camera.player) else {
        return;
    };
    history.capacity = (SPAN / time.delta_secs()) as usize;
    history.moments.push_back(Moment {
        feet: motion.position,
        speed: motion.ground_speed(),
        grounded: motion.mode.is_on_ground(),
    });
    let excess = history.moments.len().saturating_sub(history.capacity);
    history.moments.drain(..excess);
}
