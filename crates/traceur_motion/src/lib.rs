//! An engine-free character controller with momentum movement.
//!
//! A [`Character`] takes one [`Input`] a tick and moves by its [`Tuning`] through anything that
//! answers a [`Query`]. A [`Mover`] is the motor alone, for a velocity that you set yourself.
//!
//! ```
//! use std::sync::Arc;
//! use traceur_motion::collide::{Aabb, Scene, ShapeBuilder, Solid, Surface};
//! use traceur_motion::glam::{Vec3, vec3};
//! use traceur_motion::{Buttons, Character, Event, Input, Tuning};
//!
//! let floor = Aabb { min: vec3(-50.0, -1.0, -50.0), max: vec3(50.0, 0.0, 50.0) };
//! let mut builder = ShapeBuilder::default();
//! builder.convex(&floor.triangles(), Surface::default());
//! let mut scene = Scene::default();
//! scene.insert(Solid::new(Arc::new(builder.build())));
//!
//! let tuning = Tuning::preset("momentum").unwrap();
//! let mut character = Character::new(Vec3::ZERO, 0.0);
//! let mut events = Vec::new();
//!
//! // Sprint for a second, then jump.
//! for tick in 0..80 {
//!     let buttons = if tick < 60 { Buttons::SPRINT } else { Buttons::JUMP };
//!     let input = Input { forward: 1.0, buttons, ..Input::default() };
//!     character.step(&tuning, input, 1.0 / 60.0, &scene, &mut |event| events.push(event));
//!     scene.settle();
//! }
//! assert!(events.contains(&Event::Jumped));
//! assert!(character.position.y > 1.4 && character.velocity.z < -9.9);
//! ```

pub mod camera;
mod character;
mod event;
pub mod file;
mod input;
pub mod maths;
mod motor;
mod moves;
mod query;
mod registry;
pub mod tuning;

pub use character::{Abilities, Character, Mode, Step};
pub use event::Event;
pub use glam;
pub use input::{Buttons, Input};
pub use motor::{Body, Flight, Ground, Motor, Mover, Report, SKIN, Upset};
pub use moves::air::Airborne;
pub use moves::custom::Move;
pub use moves::dash::Dashing;
pub use moves::mantle::Mantling;
pub use moves::stance::{Gait, Posture};
pub use moves::wall_run::WallRunning;
pub use query::{Filtered, Merged, Query};
pub use registry::{Moves, Registry};
pub use traceur_collide as collide;
pub use tuning::{Contradiction, PRESETS, Tuning};
