//! The three apps, each with the same capsules on the same stage.

use anyhow::{Context, Result};
use bevy::{
    prelude::*,
    time::{Stopwatch, TimePlugin, TimeUpdateStrategy},
};
use bevy_ahoy::{CharacterLook, input::AccumulatedInput, prelude::*};
use bevy_traceur::{AvianPlugin, SimulationPlugin, avian3d::prelude::*, prelude::*};
use traceur::motion::Input;

use crate::stage::{self, Stage};

pub const TICK_SECONDS: f32 = 1.0 / RATE_HERTZ;
const RATE_HERTZ: f32 = 60.0;
/// The body, as in the race of the bare motors.
pub const RADIUS: f32 = 0.4;
pub const HEIGHT: f32 = 1.8;
pub const SLOPE_LIMIT: f32 = std::f32::consts::FRAC_PI_4;

/// Characters pass through each other in every app, so theirs is a layer that meets only the level.
const CHARACTERS: CollisionLayers = CollisionLayers::from_bits(0b10, 0b01);

#[derive(Clone, Copy)]
pub enum Entrant {
    Ahoy,
    /// Traceur with the stage as its level, and no Avian.
    Traceur,
    /// Traceur with an empty level, beside Avian and the stage as its colliders.
    TraceurOnAvian,
}

pub struct Contender {
    pub app: App,
    characters: Vec<Entity>,
    /// How far above its feet a character's origin is.
    lift: Vec3,
}

impl Contender {
    pub fn new(entrant: Entrant, stage: &Stage) -> Result<Self> {
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin))
            .add_plugins(AssetPlugin::default())
            .add_plugins(bevy::world_serialization::WorldSerializationPlugin)
            .init_asset::<Mesh>()
            .insert_resource(Time::<Fixed>::from_hz(RATE_HERTZ.into()))
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        match entrant {
            Entrant::Ahoy => add_colliders(&mut app, stage)?.add_plugins(AhoyPlugins::default()),
            Entrant::Traceur => (app.add_plugins(SimulationPlugin)).insert_resource(
                Simulation::from(traceur::World::new(stage.level.clone(), RATE_HERTZ)),
            ),
            Entrant::TraceurOnAvian => {
                add_colliders(&mut app, stage)?.add_plugins((SimulationPlugin, AvianPlugin))
            }
        };
        app.finish();
        app.cleanup();

        let world = app.world_mut();
        let mut tuning = Tuning::load("momentum", &[])?;
        tuning.body.slope_limit = SLOPE_LIMIT.to_degrees();
        let controller = CharacterController {
            speed: tuning.ground.speed,
            step_size: tuning.body.step_height,
            min_walk_cos: SLOPE_LIMIT.cos(),
            gravity: tuning.gravity.falling,
            jump_height: 1.5,
            filter: SpatialQueryFilter::from_mask(CHARACTERS.filters),
            ..default()
        };
        let (player, mut lift) = (Player::new(tuning), Vec3::ZERO);
        let characters = match world.get_resource_mut::<Simulation>() {
            Some(mut simulation) => {
                simulation.set_characters_collide(false);
                // A character that leaves the stage is put back by the race.
                simulation.set_kill_plane(None);
                let spawn = |_| world.spawn(player.clone()).id();
                stage.starts.iter().map(spawn).collect()
            }
            None => {
                lift = Vec3::Y * HEIGHT / 2.0;
                let body = (Collider::capsule(RADIUS, HEIGHT - 2.0 * RADIUS), CHARACTERS);
                let bundle = (controller, CharacterLook::default(), body);
                stage
                    .starts
                    .iter()
                    .map(|_| world.spawn(bundle.clone()).id())
                    .collect()
            }
        };
        let mut contender = Self {
            app,
            characters,
            lift,
        };
        for (index, &feet) in stage.starts.iter().enumerate() {
            contender.place(index, feet);
        }
        Ok(contender)
    }

    fn character(&mut self, index: usize) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(self.characters[index])
    }

    /// Has a character run the way that `input` faces, and jump if that says so.
    pub fn order(&mut self, index: usize, input: Input) {
        let (mut character, jump) = (self.character(index), input.buttons & Buttons::JUMP);
        if let Some(mut intent) = character.get_mut::<Intent>() {
            intent.movement = Vec2::Y;
            intent.hold(jump);
        }
        if let Some(mut aim) = character.get_mut::<Aim>() {
            aim.yaw = input.yaw;
        }
        if let Some(mut accumulated) = character.get_mut::<AccumulatedInput>() {
            accumulated.last_movement = Some(Vec2::Y);
            accumulated.jumped = (!jump.is_empty()).then(Stopwatch::new);
        }
        if let Some(mut look) = character.get_mut::<CharacterLook>() {
            look.yaw = input.yaw;
        }
    }

    pub fn feet(&self, index: usize) -> Vec3 {
        let transform = self.app.world().get::<Transform>(self.characters[index]);
        transform.map_or(Vec3::NAN, |transform| transform.translation - self.lift)
    }

    /// Puts a character at rest at `feet`.
    pub fn place(&mut self, index: usize, feet: Vec3) {
        let transform = Transform::from_translation(feet + self.lift);
        let mut character = self.character(index);
        character.insert(transform);
        if let Some(mut motion) = character.get_mut::<Motion>() {
            motion.velocity = Vec3::ZERO;
        }
        if let Some(mut velocity) = character.get_mut::<LinearVelocity>() {
            velocity.0 = Vec3::ZERO;
        }
    }
}

fn add_colliders<'a>(app: &'a mut App, stage: &Stage) -> Result<&'a mut App> {
    app.add_plugins(PhysicsPlugins::default());
    for collider in &stage.colliders {
        let mut transform = Transform::default();
        let collider = match collider {
            stage::Collider::Cuboid(cuboid) => {
                (transform.translation, transform.rotation) = (cuboid.centre, cuboid.rotation);
                Collider::from(Cuboid {
                    half_size: cuboid.half_size,
                })
            }
            stage::Collider::Hull(mesh) => {
                Collider::convex_hull(mesh.corners.clone()).context("a brush has no hull")?
            }
            stage::Collider::Mesh(mesh) => {
                Collider::trimesh(mesh.corners.clone(), mesh.faces.clone())
            }
        };
        app.world_mut()
            .spawn((RigidBody::Static, collider, transform));
    }
    Ok(app)
}
