//! The transforms of things and enemies: shown between ticks, and taken back when a game writes them.

use bevy::{math::Affine3A, prelude::*};
use traceur::{Placing, Who, collide::Pose, props::Prop};

use crate::{
    Fault, Simulated, Simulation,
    placement::{Placement, affine, is_teleport},
    thing::Described,
};

/// Where a thing or an enemy was after each of the last two ticks.
#[derive(Component, Clone, Debug)]
pub struct Track {
    poses: [Pose; 2],
    /// Whether the transform has caught up with both.
    at_rest: bool,
    /// The transform last written, by which a game's own write is told from it.
    shown: Transform,
    /// Its parent's place, and what its geometry was built with.
    frame: Affine3A,
    stretch: Mat3,
    /// How many ticks had run when it joined.
    pub joined: u64,
}

impl Track {
    /// For an entity whose transform is `shown`, under a parent at `frame`.
    pub fn new(placement: Placement, shown: Transform, frame: Affine3A, joined: u64) -> Self {
        Self {
            poses: [placement.pose; 2],
            at_rest: true,
            shown,
            frame,
            stretch: placement.stretch,
            joined,
        }
    }

    /// This track, cut to where the world has put its entity.
    pub fn at(self, pose: Pose) -> Self {
        Self {
            poses: [pose; 2],
            at_rest: self.poses == [pose; 2],
            ..self
        }
    }

    /// The transform and track of something that the world has made.
    pub fn native(simulation: &Simulation, who: Who) -> (Transform, Self) {
        let pose = pose(simulation, who).unwrap_or_default();
        let stretch = Mat3::IDENTITY;
        let transform = Transform::from_translation(pose.translation)
            .with_rotation(Quat::from_mat3(&pose.rotation));
        let placement = Placement { pose, stretch };
        let track = Self::new(placement, transform, Affine3A::IDENTITY, simulation.tick());
        (transform, track)
    }

    /// The translation and rotation that put the entity at `pose`.
    fn local(&self, pose: Pose) -> (Vec3, Quat) {
        let unscaled = self.stretch * Mat3::from_diagonal(self.shown.scale.recip());
        let local = self.frame.inverse() * affine(pose) * Affine3A::from_mat3(unscaled);
        let rotation = Quat::from_mat3a(&local.matrix3).normalize();
        (local.translation.into(), rotation)
    }
}

fn pose(simulation: &Simulation, who: Who) -> Option<Pose> {
    match who {
        Who::Thing(id) => Some(simulation.thing(id)?.pose()),
        Who::Enemy(id) => simulation.enemy(id).map(|enemy| {
            let back = -enemy.facing();
            Pose {
                rotation: Mat3::from_cols(Vec3::Y.cross(back), Vec3::Y, back),
                translation: enemy.position(),
            }
        }),
        _ => None,
    }
}

type Written<'a> = (
    (Entity, &'a Simulated),
    (&'a mut Transform, &'a mut Track),
    Option<&'a mut Described>,
);

pub fn take_edits(
    mut simulation: ResMut<Simulation>,
    mut written: Query<Written, Changed<Transform>>,
    mut commands: Commands,
) {
    for ((entity, &Simulated(who)), (mut transform, mut track), described) in &mut written {
        if *transform == track.shown {
            continue;
        }
        let placement = match Placement::new(track.frame * transform.compute_affine()) {
            Ok(placement) => placement,
            Err(cause) => {
                Fault::report(&mut commands, entity, cause);
                *transform = track.shown;
                continue;
            }
        };
        let (from, to, was) = (track.poses[1], placement.pose, track.shown);
        // A game that only scales it, as to make it pulse, does not hold it back.
        let moved = (transform.translation, transform.rotation) != (was.translation, was.rotation);
        let relocated = moved && put(&mut simulation, who, from, to);
        if let Some(mut described) = described {
            described.stale |= !placement.has_stretch(track.stretch);
            if relocated {
                described.relocate(from, to);
            }
        }
        if moved {
            (track.poses, track.at_rest) = ([to; 2], true);
        }
        (track.shown, track.stretch) = (*transform, placement.stretch);
    }
}

/// Returns whether the place that it returns to has moved with it, which a loose prop's does not.
fn put(simulation: &mut Simulation, who: Who, from: Pose, to: Pose) -> bool {
    if let Some(now) = simulation.locate(who) {
        let (position, yaw) = (to.translation, to.yaw());
        simulation.put(
            who,
            Placing {
                position,
                yaw,
                ..now
            },
        );
    }
    let Who::Thing(id) = who else {
        return false;
    };
    let fixed = |thing: &traceur::Thing| thing.entity().settings::<Prop>().is_none();
    let fixed = simulation.thing(id).is_some_and(fixed);
    if fixed {
        simulation.relocate_thing(id, to);
    }
    if !fixed || is_teleport(from.translation, to.translation) {
        simulation.teleport_thing(id, to);
    }
    fixed
}

pub fn mirror(
    simulation: Res<Simulation>,
    mut tracks: Query<(Entity, &Simulated, &mut Track)>,
    mut commands: Commands,
) {
    for (entity, &Simulated(who), mut track) in &mut tracks {
        match pose(&simulation, who) {
            None => _ = commands.entity(entity).queue_silenced(Simulated::retire),
            Some(now) if track.poses == [now; 2] => {}
            Some(now) => {
                let before = track.poses[1];
                let cut = is_teleport(before.translation, now.translation);
                (track.poses, track.at_rest) = ([if cut { now } else { before }, now], false);
            }
        }
    }
}

pub fn interpolate(clock: Res<Time<Fixed>>, mut tracks: Query<(&mut Track, &mut Transform)>) {
    let blend = clock.overstep_fraction();
    for (mut track, mut transform) in tracks.iter_mut().filter(|(track, _)| !track.at_rest) {
        let [before, after] = track.poses.map(|pose| track.local(pose));
        transform.translation = before.0 + (after.0 - before.0) * blend;
        transform.rotation = before.1.lerp(after.1, blend);
        (track.shown, track.at_rest) = (*transform, before == after);
    }
}
