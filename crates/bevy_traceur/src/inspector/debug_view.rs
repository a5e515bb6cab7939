//! Draws what the motor sees: the capsule, its contacts, its probes and its trail.

use std::cell::RefCell;

use bevy::prelude::*;
use traceur::{
    collide::{Capsule, Contact, Hit, Pose, SolidId},
    motion::{self, SKIN},
};

use super::history::History;
use crate::{Aim, INK, InputLock, Intent, Motion, Player, PlayerCamera, RED, Simulation};

const PROBE: Color = Color::srgb(0.0, 0.45, 1.0);
const ON_GROUND: Color = Color::srgb(0.0, 0.6, 0.25);
const OFF_GROUND: Color = Color::srgb(0.9, 0.0, 0.8);
/// The length, in metres, at which a normal is drawn.
const NORMAL_LENGTH: f32 = 0.5;

/// Lines that show through the level and the body.
#[derive(GizmoConfigGroup, Default, Reflect)]
pub(super) struct Marks;

pub(super) fn config() -> GizmoConfig {
    GizmoConfig {
        depth_bias: -1.0,
        ..default()
    }
}

/// Passes each question on, and keeps the sweeps and rays with their answers.
struct Recorder<Q> {
    world: Q,
    probes: RefCell<Vec<(Capsule, Vec3, Option<Hit>)>>,
}

impl<Q> Recorder<Q> {
    fn keep(&self, capsule: Capsule, motion: Vec3, hit: Option<Hit>) -> Option<Hit> {
        self.probes.borrow_mut().push((capsule, motion, hit));
        hit
    }
}

impl<Q: motion::Query> motion::Query for Recorder<Q> {
    fn sweep(&self, capsule: Capsule, motion: Vec3) -> Option<Hit> {
        self.keep(capsule, motion, self.world.sweep(capsule, motion))
    }

    fn ray(&self, origin: Vec3, motion: Vec3) -> Option<Hit> {
        self.keep(
            Capsule::sphere(origin, 0.0),
            motion,
            self.world.ray(origin, motion),
        )
    }

    fn contacts(&self, capsule: Capsule, report: &mut dyn FnMut(Contact)) {
        self.world.contacts(capsule, report);
    }

    fn motion(&self, solid: SolidId) -> Option<Pose> {
        self.world.motion(solid)
    }

    fn water(&self, point: Vec3, rise: Vec3) -> Option<f32> {
        self.world.water(point, rise)
    }

    fn ladder(&self, capsule: Capsule) -> Option<Contact> {
        self.world.ladder(capsule)
    }
}

type Watched<'a> = (
    &'a Player,
    &'a Motion,
    &'a Transform,
    &'a Intent,
    &'a Aim,
    Has<InputLock>,
);

pub(super) fn draw(
    simulation: Res<Simulation>,
    history: Res<History>,
    camera: Single<&PlayerCamera>,
    players: Query<Watched>,
    mut marks: Gizmos<Marks>,
) {
    use motion::Query as _;
    let (Some(id), Ok((player, motion, drawn, &(mut intent), aim, locked))) =
        (simulation.id(camera.player), players.get(camera.player))
    else {
        return;
    };
    // The coming tick is run on a copy, so that watching it changes nothing.
    let recorder = Recorder {
        world: simulation.query(id),
        probes: RefCell::default(),
    };
    let input = intent.take(aim.0, locked);
    motion.0.clone().step(
        &player.tuning,
        input,
        simulation.dt(),
        &recorder,
        &mut |_| {},
    );

    let capsule = motion.capsule(&player.tuning);
    let outline = Capsule3d::new(capsule.radius, capsule.a.distance(capsule.b));
    let centre = capsule.centre() + drawn.translation - motion.position;
    let placing = Isometry3d::new(centre, Quat::from_mat3(&motion.frame()));
    marks.primitive_3d(&outline, placing, INK).resolution(8);

    // At rest the capsule is a skin's width from what it touches.
    recorder.contacts(capsule.grown(2.0 * SKIN), &mut |contact| {
        marks.arrow(
            contact.point,
            contact.point + contact.normal * NORMAL_LENGTH,
            RED,
        );
    });
    for (capsule, motion, hit) in recorder.probes.take() {
        let start = capsule.centre();
        marks.line(start, start + motion, PROBE);
        if let Some(hit) = hit {
            marks.cross(hit.point, NORMAL_LENGTH / 4.0, PROBE);
        }
    }
    let colour = |grounded| if grounded { ON_GROUND } else { OFF_GROUND };
    marks.linestrip_gradient(
        history
            .moments
            .iter()
            .map(|moment| (moment.feet, colour(moment.grounded))),
    );
}
