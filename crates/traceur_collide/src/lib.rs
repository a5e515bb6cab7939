//! Capsule and sphere sweeps, rays, overlaps and depenetration against triangle solids.
//!
//! Triangles are stored eight to a packet under an eight-wide tree and tested eight at a time, with
//! the instruction set chosen at run time. Every instruction set gives the same bits, and no query
//! allocates.
//!
//! ```
//! use std::sync::Arc;
//! use traceur_collide::glam::Vec3;
//! use traceur_collide::{Aabb, Capsule, Filter, Scene, ShapeBuilder, Solid, Surface};
//!
//! let floor = Aabb { min: Vec3::new(-5.0, -1.0, -5.0), max: Vec3::new(5.0, 0.0, 5.0) };
//! let mut builder = ShapeBuilder::default();
//! builder.convex(&floor.triangles(), Surface::default());
//! let mut scene = Scene::default();
//! scene.insert(Solid::new(Arc::new(builder.build())));
//!
//! let ball = Capsule::sphere(Vec3::new(0.0, 3.0, 0.0), 1.0);
//! let hit = scene.sweep(ball, Vec3::new(0.0, -4.0, 0.0), Filter::default()).unwrap();
//! assert_eq!((hit.fraction, hit.normal), (0.5, Vec3::Y));
//! ```

mod aabb;
mod capsule;
mod depenetrate;
mod hit;
mod lanes;
mod planes;
mod pose;
mod scene;
mod shape;
mod slots;
mod tree;

pub use aabb::Aabb;
pub use capsule::Capsule;
pub use depenetrate::{find_room, push_out};
pub use glam;
pub use hit::{Contact, Hit, SolidId, SolidKey, Surface};
pub use planes::Planes;
pub use pose::Pose;
pub use scene::{Filter, Focus, Layers, Nearby, Scene, Solid};
pub use shape::{Shape, ShapeBuilder};
pub use slots::Slots;

/// How far, in metres, a capsule may sink into a solid and still only be touching it.
///
/// This slack lets a capsule slide over the seams between triangles without catching on them.
pub const TOLERANCE: f32 = 0.000_25;

/// A sweep that starts within this gap of a surface, in metres, is already against it.
const TOUCHING: f32 = TOLERANCE / 4.0;

/// Motion whose angle to a surface is below this, in radians, runs along the surface.
const PARALLEL: f32 = 1e-4;

/// Newton steps in a sweep. At the bound it reports a hit where it has got to, which is clear.
const MAX_ADVANCES: usize = 24;
