//! A set of solids that move, appear and vanish.

mod filter;
mod index;
mod nearby;
mod queries;
mod solid;
mod soundness;

use std::sync::Arc;

use fearless_simd::Level;
use glam::Vec3;
use serde::{Deserialize, Serialize};

pub use self::filter::{Filter, Layers};
use self::index::Index;
pub use self::nearby::{Focus, Nearby};
use self::solid::Form;
pub use self::solid::Solid;
use crate::{Aabb, Capsule, Pose, Shape, Slots, SolidKey};

/// The solids of a world. Cloning one shares its shapes.
///
/// Call [`Scene::settle`] at the end of each tick.
///
/// It serialises without its shapes. Put them back through [`Scene::shapes_mut`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scene {
    entries: Slots<SolidKey, Entry>,
    /// One for shapes and one for capsules, which move far more and would slacken a shared tree.
    indices: [Index; 2],
    /// The solids that have changed this tick, and all their layers.
    restless: (Vec<SolidKey>, Layers),
    /// The layers that a solid has left this tick.
    vacated: Layers,
    #[serde(skip, default = "Level::new")]
    level: Level,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Entry {
    solid: Solid,
    /// All that it has covered this tick.
    bounds: Aabb,
    leaf: Option<usize>,
    /// Where it was when the tick began, if it has changed since.
    was_at: Option<Pose>,
}

impl Entry {
    /// Which of the scene's indices holds it.
    fn index(&self) -> usize {
        usize::from(matches!(self.solid.form, Form::Capsule(_)))
    }
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            entries: Slots::default(),
            indices: Default::default(),
            restless: Default::default(),
            vacated: Layers::NONE,
            level: Level::new(),
        }
    }
}

impl Scene {
    /// Adds a solid.
    pub fn insert(&mut self, solid: Solid) -> SolidKey {
        let key = self.entries.insert(Entry {
            bounds: Aabb::EMPTY,
            solid,
            leaf: None,
            was_at: None,
        });
        self.change(key, |_| ());
        self.indices[self.entries[key].index()].insert(key, &mut self.entries);
        key
    }

    /// Takes a solid out.
    pub fn remove(&mut self, key: SolidKey) -> Option<Solid> {
        let entry = self.entries.remove(key)?;
        self.vacated = self.vacated | entry.solid.layers;
        self.indices[entry.index()].remove(key, &entry);
        Some(entry.solid)
    }

    /// The solid that `key` names, if it is still here.
    pub fn get(&self, key: SolidKey) -> Option<&Solid> {
        self.entries.get(key).map(|entry| &entry.solid)
    }

    /// Every solid.
    pub fn solids(&self) -> impl Iterator<Item = (SolidKey, &Solid)> {
        self.entries.iter().map(|(key, entry)| (key, &entry.solid))
    }

    /// The shape of each solid that has one, in the order of [`Self::solids`]. Only the same
    /// geometry may be put in a shape's place.
    pub fn shapes_mut(&mut self) -> impl Iterator<Item = &mut Arc<Shape>> {
        let entries = self.entries.values_mut();
        entries.filter_map(|entry| match &mut entry.solid.form {
            Form::Shape(shape) => Some(shape),
            Form::Capsule(_) => None,
        })
    }

    /// Moves a solid. Characters that stand on it ride along, and those in its way are pushed.
    pub fn set_pose(&mut self, key: SolidKey, pose: Pose) {
        self.change(key, |solid| solid.pose = Some(pose));
    }

    /// Puts a solid somewhere else without passing through what lies between, so it carries nobody.
    pub fn place(&mut self, key: SolidKey, pose: Pose) {
        self.set_pose(key, pose);
        if let Some(entry) = self.entries.get_mut(key) {
            entry.was_at = Some(pose);
        }
    }

    /// Puts a solid on other layers, which rebuilds nothing.
    pub fn set_layers(&mut self, key: SolidKey, layers: Layers) {
        self.change(key, |solid| solid.layers = layers);
    }

    /// Follows a character's body. It got there by sweeping, so it disturbs and carries nobody.
    pub fn set_capsule(&mut self, key: SolidKey, capsule: Capsule) {
        let solid = self.entries.get_mut(key).map(|entry| &mut entry.solid);
        if let Some(Form::Capsule(old)) = solid.map(|solid| &mut solid.form) {
            *old = capsule;
            self.refit(key);
        }
    }

    /// What took the solid from where it was at the start of the tick to where it is, if it changed.
    #[inline]
    pub fn motion(&self, key: SolidKey) -> Option<Pose> {
        let entry = self.entries.get(key)?;
        let was_at = entry
            .was_at
            .as_ref()
            .filter(|&was_at| *was_at != entry.solid.pose())?;
        Some(was_at.inverse().then(&entry.solid.pose()))
    }

    /// A box that holds all that the solid has covered this tick.
    #[inline]
    pub fn covered(&self, key: SolidKey) -> Aabb {
        (self.entries.get(key)).map_or(Aabb::EMPTY, |entry| entry.bounds)
    }

    /// How many times its trees have been built.
    pub fn builds(&self) -> u64 {
        self.indices.iter().map(|index| index.builds).sum()
    }

    /// Ends the tick: every solid now counts as at rest.
    pub fn settle(&mut self) {
        while let Some(key) = self.restless.0.pop() {
            if let Some(entry) = self.entries.get_mut(key) {
                entry.was_at = None;
                self.refit(key);
            }
        }
        (self.restless.1, self.vacated) = (Layers::NONE, Layers::NONE);
        for index in &mut self.indices {
            index.settle(&mut self.entries);
        }
    }

    fn change(&mut self, key: SolidKey, change: impl FnOnce(&mut Solid)) {
        let Some(entry) = self.entries.get_mut(key) else {
            return;
        };
        if entry.was_at.is_none() {
            entry.was_at = Some(entry.solid.pose());
            self.restless.0.push(key);
        }
        let layers = entry.solid.layers;
        change(&mut entry.solid);
        self.vacated.0 |= layers.0 & !entry.solid.layers.0;
        self.restless.1 = self.restless.1 | entry.solid.layers;
        self.indices[entry.index()].layers.0 |= entry.solid.layers.0;
        self.refit(key);
    }

    fn refit(&mut self, key: SolidKey) {
        let entry = &mut self.entries[key];
        let (before, now) = (entry.bounds, entry.solid.bounds());
        entry.bounds = if entry.was_at.is_some() {
            before.union(now)
        } else {
            now
        };
        if before != entry.bounds {
            self.indices[entry.index()].refit(entry);
        }
    }

    /// Calls `visit` with each solid that passes the filter and that `bounds` may meet as it moves.
    #[inline(always)]
    fn visit<'a>(
        &self,
        bounds: Aabb,
        motion: Vec3,
        filter: Filter<'a>,
        mut visit: impl FnMut(SolidKey, &Entry),
    ) {
        let swept = bounds.swept(motion);
        let mut offer = |key: SolidKey| {
            if let Some(entry) = self.entries.get(key)
                && entry.solid.layers.meets(filter.layers)
                && !filter.passes_through(key)
                && entry.bounds.overlaps(swept)
            {
                visit(key, entry);
            }
        };
        for (number, index) in self.indices.iter().enumerate() {
            if !index.layers.meets(filter.layers) {
                continue;
            }
            let known = |focus: &'a Focus| focus.0[number].solids(swept, index);
            let Some(solids) = filter.focus.and_then(known) else {
                index.search(self.level, bounds, motion, &mut offer);
                continue;
            };
            for &(key, bounds) in solids {
                if bounds.overlaps(swept) {
                    offer(key);
                }
            }
        }
    }
}
