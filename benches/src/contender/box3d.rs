//! A mover after Box3D's sample. A spring on a ray floats the capsule over the floor, in place of
//! stairs and snapping, and a loop gathers planes, solves them and casts along the answer. It has
//! no slope limit and seldom touches the floor, so it does less than the others.

use std::f32::consts::TAU;

use anyhow::Result;
use boxddd::{
    BoxHull, Capsule, CollisionPlane, Foundation, Hull, MeshData, Quat, QueryFilter, Transform,
    World, solve_planes,
};
use traceur::glam::Vec3;

use super::runner::Motor;
use super::{HEIGHT, RADIUS, STEP_HEIGHT, Stance, TICK_SECONDS};
use crate::stage::{Collider, Stage, convert};

/// The sample's bound on its loop. Whatever motion is left then is dropped.
const PASSES: usize = 5;
/// The sample stops once a pass moves less than this, in metres.
const TOLERANCE: f32 = 0.01;
/// The sample's spring: its frequency in radians a second, and its damping ratio.
const SPRING: (f32, f32) = (4.0 * TAU, 0.7);
/// From the feet to the centre of the capsule's lower cap, in metres. The head stays where it was.
const LEG: f32 = STEP_HEIGHT + RADIUS;

pub struct Floater {
    feet: Vec3,
    /// How fast the spring is lengthening, in m/s.
    spring_speed: f32,
}

pub struct Box3d {
    world: World,
    capsule: Capsule,
    /// Kept between ticks so that a tick allocates nothing.
    planes: Vec<CollisionPlane>,
}

impl Motor for Box3d {
    type Capsule = Floater;

    fn new(stage: &Stage) -> Result<Self> {
        let foundation = Foundation::initialize_default()?;
        let mut world = foundation.create_world(foundation.world_def())?;
        let body = world.create_body(foundation.body_def())?;
        let shape = foundation.shape_def();
        for collider in &stage.colliders {
            match collider {
                Collider::Cuboid(cuboid) => {
                    let Vec3 { x, y, z } = cuboid.half_size;
                    let rotation = Quat::new(convert(cuboid.rotation.xyz()), cuboid.rotation.w);
                    let pose = Transform::new(convert(cuboid.centre), rotation);
                    world.create_hull_shape(body, &shape, &BoxHull::transformed(x, y, z, pose)?)?
                }
                Collider::Hull(mesh) => {
                    let hull = Hull::from_points(mesh.vertices(), mesh.corners.len() as i32)?;
                    world.create_created_hull_shape(body, &shape, &hull)?
                }
                Collider::Mesh(mesh) => {
                    let indices = mesh.faces.iter().flatten().map(|&index| index as i32);
                    let mesh =
                        MeshData::builder(mesh.vertices(), Vec::from_iter(indices)).build()?;
                    world.create_mesh_shape(body, &shape, mesh, [1.0; 3])?
                }
            };
        }
        world.rebuild_static_tree()?;
        Ok(Self {
            world,
            capsule: Capsule::new([0.0, LEG, 0.0], [0.0, HEIGHT - RADIUS, 0.0], RADIUS),
            planes: Vec::new(),
        })
    }

    fn spawn(&mut self, feet: Vec3) -> Result<Floater> {
        Ok(Floater {
            feet,
            spring_speed: 0.0,
        })
    }

    fn advance(&mut self, floater: &mut Floater, velocity: Vec3) -> Result<Stance> {
        let Self {
            world,
            capsule,
            planes,
        } = self;
        let Floater { feet, spring_speed } = floater;
        let filter = QueryFilter::default();

        // The ray is skipped on the way up, or the spring would pull a jump back down.
        let (hip, reach) = (*feet + Vec3::Y * LEG, LEG + RADIUS);
        let floor = match velocity.y > 0.0 {
            true => None,
            false => world.cast_ray_closest(hip.to_array(), [0.0, -reach, 0.0], filter)?,
        };
        let stretch = floor.map(|floor| floor.fraction * reach - LEG);
        *spring_speed = stretch.map_or(0.0, |stretch| spring(*spring_speed, stretch));

        let target = *feet + (velocity + Vec3::Y * *spring_speed) * TICK_SECONDS;
        for _ in 0..PASSES {
            planes.clear();
            world.visit_collide_mover(feet.to_array(), capsule, filter, |touch| {
                planes.extend(CollisionPlane::new(touch.plane, f32::MAX, true));
                true
            })?;
            let mut motion = target - *feet;
            // The wrapper refuses to solve no planes.
            if !planes.is_empty() {
                let solved = solve_planes(motion.to_array(), planes)?.delta;
                motion = Vec3::new(solved.x, solved.y, solved.z);
            }
            motion *= world.cast_mover(feet.to_array(), capsule, motion.to_array(), filter)?;
            *feet += motion;
            if motion.length_squared() < TOLERANCE * TOLERANCE {
                break;
            }
        }
        Ok(Stance {
            feet: *feet,
            grounded: stretch.is_some(),
        })
    }
}

/// A damped spring's speed after one backward Euler step.
fn spring(speed: f32, stretch: f32) -> f32 {
    let (frequency, damping) = SPRING;
    let phase = frequency * TICK_SECONDS;
    (speed - frequency * phase * stretch) / (1.0 + phase * (2.0 * damping + phase))
}
