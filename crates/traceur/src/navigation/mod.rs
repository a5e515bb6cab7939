//! Where bodies can walk: a navmesh, paths over it, steering and cover.
//!
//! ```
//! use std::sync::Arc;
//! use traceur::glam::vec3;
//! use traceur::motion::Body;
//! use traceur::{World, level::Level};
//!
//! let text = "box = [{ at = [0, -1, 0], size = [20, 1, 20] }, { at = [0, 0, 0], size = [1, 3, 8] }]";
//! let world = World::new(Arc::new(Level::from_bytes("wall.toml", text.as_bytes())?), 60.0);
//!
//! let navigator = world.navigator(&Body::default());
//! let [from, to] = [-3.0, 3.0].map(|x| navigator.mesh().under(vec3(x, 0.0, 0.0)).unwrap());
//! assert!(!navigator.is_clear(from, to));
//! assert!(navigator.path(from, to).unwrap().length > 10.0);
//! # Ok::<(), traceur::motion::file::FileError>(())
//! ```
//!
//! A [`Walker`] is all the state there is. Meshes and searches are caches that change no result.

mod bake;
mod cover;
mod field;
mod funnel;
mod gate;
mod index;
mod mesh;
mod navigator;
mod polygon;
mod shortcut;
mod walker;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use traceur_motion::Body;

use self::bake::Ground;
pub use self::cover::CoverPoint;
pub use self::mesh::{Navmesh, Spot};
pub use self::navigator::{Navigator, Path};
pub use self::walker::{Heading, Walker};
use crate::World;
use crate::level::Level;

/// The time between one walker's plans, in seconds.
const PLANNING_SECONDS: f32 = 0.25;

/// A level's navmeshes, each baked when it is first needed.
#[derive(Debug, Default)]
pub struct Lazy(Mutex<Vec<Arc<Navmesh>>>);

/// A copy of a level may be edited, so it bakes its own.
impl Clone for Lazy {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Lazy {
    fn get(&self, level: &Level, body: &Body, ground: impl FnOnce() -> Ground) -> Arc<Navmesh> {
        let body = size_class(body);
        let find = |all: &[Arc<Navmesh>]| all.iter().find(|mesh| mesh.body == body).cloned();
        if let Some(mesh) = find(&lock(&self.0)) {
            return mesh;
        }
        // The lock is let go, since a thread that waits on the bake may be given work that needs it.
        let baked = Arc::new(bake::bake(level, ground(), body));
        let mut all = lock(&self.0);
        find(&all).unwrap_or_else(|| {
            all.push(baked.clone());
            baked
        })
    }
}

impl Level {
    /// Where `body` can walk. The first call for each size of body bakes a mesh, so call this while
    /// loading to spare the first tick.
    pub fn navmesh(&self, body: &Body) -> Arc<Navmesh> {
        self.navigation.get(self, body, || self.ground())
    }

    /// Whether its mesh for `body` would be [complete](Navmesh::is_complete). Nothing is baked.
    pub fn fits_navmesh(&self, body: &Body) -> bool {
        bake::fits(self, self.ground(), size_class(body))
    }

    fn ground(&self) -> Ground {
        Ground {
            scene: self.scene(),
            walkers: Vec::new(),
        }
    }
}

/// The solids that a world had when it was surveyed, and the meshes of them.
#[derive(Debug)]
pub(crate) struct Surveyed(Ground, Lazy);

impl World {
    /// Has this world's meshes also cover the solids that have been added to its scene, as they are
    /// now. They are baked when next needed. Like a host's solids, this is outside a snapshot's bytes.
    pub fn survey(&mut self) {
        let (mut scene, mut walkers) = (self.scene.clone(), Vec::new());
        for key in self.owners.keys() {
            let character = scene.remove(key).filter(|solid| solid.as_shape().is_none());
            walkers.extend(character.map(|solid| solid.bounds().centre()));
        }
        let ground = Ground { scene, walkers };
        self.surveyed = Some(Arc::new(Surveyed(ground, Lazy::default())));
    }

    /// The mesh for `body`, with doors, colours and hazards as they are on this tick.
    pub fn navigator(&self, body: &Body) -> Navigator {
        let mesh = match self.surveyed.as_deref() {
            Some(Surveyed(ground, meshes)) => meshes.get(&self.level, body, || ground.clone()),
            None => self.level.navmesh(body),
        };
        let open = mesh.gates.meet(&mesh.terms, self);
        let stamp = (open.iter()).fold(mesh.links.len() as u32, |hash: u32, &open| {
            hash.wrapping_mul(31).wrapping_add(open.into())
        });
        let period = (PLANNING_SECONDS / self.dt()).round().max(1.0) as u32;
        Navigator {
            mesh,
            open,
            stamp,
            period,
            turn: (self.tick() % u64::from(period)) as u32,
        }
    }
}

/// A body that is a little larger and a little less agile, so that similar ones share a mesh.
pub(crate) fn size_class(body: &Body) -> Body {
    // A value that is already a multiple stays as it is, whatever rounding did to it.
    let up = |value: f32, unit: f32| (value / unit - 1e-3).ceil().max(1.0) * unit;
    let down = |value: f32, unit: f32| (value / unit + 1e-3).floor().max(0.0) * unit;
    let radius = up(body.radius, if body.radius > 1.0 { 0.5 } else { 0.1 }).max(0.2);
    Body {
        radius,
        height: up(body.height.max(2.0 * radius), 0.2),
        step_height: down(body.step_height, 0.05),
        slope_limit: down(body.slope_limit, 1.0),
    }
}

/// A cache is whole between any two of its steps, so a panic elsewhere does not spoil it.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
