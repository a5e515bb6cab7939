//! A set of solids that move, appear and vanish.

mod filter;
mod queries;
mod solid;

use std::sync::Arc;

use fearless_simd::Level;
use glam::Vec3;
use serde::{Deserialize, Serialize};

pub use self::filter::{Filter, Layers};
use self::solid::Form;
pub use self::solid::Solid;
use crate::tree::{Item, Tree, TreeBuilder};
use crate::{Aabb, Capsule, Pose, Shape, Slots, SolidKey};

/// This many solids are quicker to try one by one than to put in the tree.
const MOST_LOOSE: usize = 8;

/// The tree is rebuilt once its solids have moved this many times each, on average.
const MOVES_PER_BUILD: usize = 32;

/// The solids of a world. Cloning one shares its shapes.
///
/// Call [`Scene::settle`] at the end of each tick.
///
/// It serialises without its shapes. Put them back through [`Scene::shapes_mut`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scene {
    entries: Slots<SolidKey, Entry>,
    tree: Tree,
    /// The solid at each leaf of the tree, which may since have been removed.
    leaves: Vec<SolidKey>,
    /// The solids that are not in the tree.
    loose: Vec<SolidKey>,
    moves_since_build: usize,
    /// The solids that have changed this tick, and all their layers.
    restless: (Vec<SolidKey>, Layers),
    /// The layers that a solid has left this tick.
    vacated: Layers,
    /// Every layer that a solid has been on.
    layers: Layers,
    #[serde(skip)]
    rebuilding: (TreeBuilder, Vec<Item>),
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

impl Default for Scene {
    fn default() -> Self {
        Self {
            entries: Slots::default(),
            tree: Tree::default(),
            leaves: Vec::new(),
            loose: Vec::new(),
            moves_since_build: 0,
            restless: Default::default(),
            vacated: Layers::NONE,
            layers: Layers::NONE,
            rebuilding: Default::default(),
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
        self.loose.push(key);
        self.change(key, |_| ());
        self.reserve();
        // Growing the tree by a fixed share each time keeps a run of insertions n log n.
        if self.loose.len() > MOST_LOOSE + self.leaves.len() / 4 {
            self.rebuild();
        }
        key
    }

    /// Takes a solid out.
    pub fn remove(&mut self, key: SolidKey) -> Option<Solid> {
        let entry = self.entries.remove(key)?;
        self.vacated = self.vacated | entry.solid.layers;
        match entry.leaf {
            Some(leaf) => self.tree.refit(leaf, Aabb::EMPTY),
            None => self.loose.retain(|&other| other != key),
        }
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
        if let Some(entry) = self.entries.get_mut(key) {
            entry.solid.form = Form::Capsule(capsule);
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

    /// Ends the tick: every solid now counts as at rest.
    pub fn settle(&mut self) {
        while let Some(key) = self.restless.0.pop() {
            if let Some(entry) = self.entries.get_mut(key) {
                entry.was_at = None;
                self.refit(key);
            }
        }
        (self.restless.1, self.vacated) = (Layers::NONE, Layers::NONE);
        if self.loose.len() > MOST_LOOSE
            || self.moves_since_build > MOVES_PER_BUILD * self.leaves.len()
        {
            self.rebuild();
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
        self.layers = self.layers | entry.solid.layers;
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
        if let Some(leaf) = entry.leaf.filter(|_| before != entry.bounds) {
            self.tree.refit(leaf, entry.bounds);
            self.moves_since_build += 1;
        }
    }

    /// Makes room for the rebuilds that [`Self::settle`] may do in the middle of play.
    fn reserve(&mut self) {
        let (count, (builder, items)) = (self.entries.len(), &mut self.rebuilding);
        builder.reserve(&mut self.tree, count);
        items.reserve(count);
        for keys in [&mut self.leaves, &mut self.loose] {
            keys.reserve(count.saturating_sub(keys.len()));
        }
    }

    fn rebuild(&mut self) {
        self.loose.clear();
        self.loose.extend(self.entries.keys());
        let (builder, items) = &mut self.rebuilding;
        items.extend(self.entries.values().zip(0..).map(|(entry, index)| Item {
            bounds: entry.bounds,
            index,
        }));
        builder.build(&mut self.tree, items, 1);
        self.leaves.clear();
        for (leaf, item) in items.drain(..).enumerate() {
            let key = self.loose[item.index as usize];
            self.entries[key].leaf = Some(leaf);
            self.leaves.push(key);
        }
        self.loose.clear();
        self.moves_since_build = 0;
    }

    /// Calls `visit` with each solid that passes the filter and that `bounds` may meet as it moves.
    #[inline]
    fn visit(
        &self,
        bounds: Aabb,
        motion: Vec3,
        filter: Filter,
        mut visit: impl FnMut(SolidKey, &Entry),
    ) {
        if !self.layers.meets(filter.layers) {
            return;
        }
        let swept = bounds.swept(motion);
        let mut offer = |key: SolidKey| {
            if let Some(entry) = self.entries.get(key)
                && entry.solid.layers.meets(filter.layers)
                && !filter.except.contains(&Some(key))
                && entry.bounds.overlaps(swept)
            {
                visit(key, entry);
            }
        };
        for &key in &self.loose {
            offer(key);
        }
        self.tree.visit(self.level, bounds, motion, &mut |leaf| {
            offer(self.leaves[leaf])
        });
    }
}
