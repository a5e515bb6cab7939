//! Jolt's `CharacterVirtual`, with stairs and stick-to-floor.

use anyhow::Result;
use oxijolt::{
    BodySettings, CharacterId, CharacterSettings, ExtendedUpdateSettings, GroundState,
    MeshSettings, PhysicsWorld, Quat, QueryFilter, Shape, WorldSettings,
};
use traceur::glam::Vec3;

use super::runner::{GRAVITY, Motor};
use super::{HEIGHT, RADIUS, SLOPE_LIMIT, STEP_HEIGHT, Stance, TICK_SECONDS};
use crate::stage::{Collider, Stage, convert};

/// Jolt's default rounds every corner by 5 cm, which makes a different level and a slower one.
const CONVEX_RADIUS: f32 = 0.0;

pub struct Jolt {
    world: PhysicsWorld,
    character: CharacterSettings<'static>,
    update: ExtendedUpdateSettings,
}

impl Motor for Jolt {
    type Capsule = CharacterId;

    fn new(stage: &Stage) -> Result<Self> {
        let colliders = &stage.colliders;
        let mut world =
            PhysicsWorld::new(WorldSettings::default().max_bodies(colliders.len() as u32))?;
        for collider in colliders {
            let mut body = BodySettings::new_static();
            let shape = match collider {
                Collider::Cuboid(cuboid) => {
                    body = body
                        .position(convert(cuboid.centre))
                        .rotation(cuboid.rotation.to_array().into());
                    Shape::new_box_with_convex_radius(convert(cuboid.half_size), CONVEX_RADIUS)?
                }
                Collider::Hull(mesh) => {
                    Shape::new_convex_hull_with_convex_radius(&mesh.vertices(), CONVEX_RADIUS)?
                }
                Collider::Mesh(mesh) => {
                    // By default it drops triangles too thin for a 300 m shape to collide with.
                    let settings = MeshSettings::default().max_convex_extent(HEIGHT);
                    Shape::new_mesh_with_settings(&mesh.vertices(), &mesh.faces, &settings)?.0
                }
            };
            world.create_body(&shape, &body)?;
        }
        world.optimize_broad_phase();

        let character = CharacterSettings::humanoid(HEIGHT, RADIUS)?
            .max_slope_angle(SLOPE_LIMIT)
            // As in Jolt's sample, only the capsule's lower cap can stand on anything.
            .supporting_volume(convert(Vec3::Y), -RADIUS)
            .collide_with_characters(false);
        let update = ExtendedUpdateSettings::default()
            .walk_stairs_step_up(convert(Vec3::Y * STEP_HEIGHT))
            .stick_to_floor_step_down(convert(Vec3::NEG_Y * STEP_HEIGHT));
        Ok(Self {
            world,
            character,
            update,
        })
    }

    // One that fell is left in the world, where it costs nothing since nobody updates or hits it.
    fn spawn(&mut self, feet: Vec3) -> Result<CharacterId> {
        Ok(self
            .world
            .create_character(&self.character, convert(feet), Quat::IDENTITY)?)
    }

    fn advance(&mut self, &mut id: &mut CharacterId, velocity: Vec3) -> Result<Stance> {
        let Self { world, update, .. } = self;
        let gravity = convert(Vec3::NEG_Y * GRAVITY);
        world
            .character_mut(id)?
            .set_linear_velocity(convert(velocity))?;
        world.update_character(id, TICK_SECONDS, gravity, update, &QueryFilter::new())?;
        let character = world.character(id)?;
        Ok(Stance {
            feet: Vec3::from_array(character.position().into()),
            grounded: character.ground_state() == GroundState::OnGround,
        })
    }
}
