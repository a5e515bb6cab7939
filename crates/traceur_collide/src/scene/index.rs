//! Finding solids by where they are.

use fearless_simd::Level;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Entry, Layers};
use crate::tree::{Item, Tree, TreeBuilder};
use crate::{Aabb, Slots, SolidKey};

/// This many solids are quicker to try one by one than to put in the tree.
const MOST_LOOSE: usize = 8;

/// The tree is rebuilt once its solids have moved this many times each, on average.
const MOVES_PER_BUILD: usize = 32;

/// A tree over some of a scene's solids, with the newest kept beside it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Index {
    /// Every layer that one of its solids has been on.
    pub layers: Layers,
    /// Counts the changes to what a search may find, or to the order in which it does.
    pub version: u64,
    pub builds: u64,
    tree: Tree,
    /// The solid at each leaf of the tree, which may since have been removed.
    leaves: Vec<SolidKey>,
    /// The solids that are not in the tree.
    loose: Vec<SolidKey>,
    moves_since_build: usize,
    #[serde(skip)]
    rebuilding: (TreeBuilder, Vec<Item>),
}

impl Index {
    pub fn insert(&mut self, key: SolidKey, entries: &mut Slots<SolidKey, Entry>) {
        self.loose.push(key);
        self.version += 1;
        // Makes room for the rebuilds that may come in the middle of play.
        let (count, (builder, items)) =
            (self.leaves.len() + self.loose.len(), &mut self.rebuilding);
        builder.reserve(&mut self.tree, count);
        items.reserve(count);
        self.leaves.reserve(self.loose.len());
        self.loose.reserve(self.leaves.len());
        // Growing the tree by a fixed share each time keeps a run of insertions n log n.
        if self.loose.len() > MOST_LOOSE + self.leaves.len() / 4 {
            self.rebuild(entries);
        }
    }

    pub fn remove(&mut self, key: SolidKey, entry: &Entry) {
        match entry.leaf {
            Some(leaf) => self.tree.refit(leaf, Aabb::EMPTY),
            None => self.loose.retain(|&other| other != key),
        }
    }

    /// Follows a solid whose bounds have changed.
    pub fn refit(&mut self, entry: &Entry) {
        self.version += 1;
        if let Some(leaf) = entry.leaf {
            self.tree.refit(leaf, entry.bounds);
            self.moves_since_build += 1;
        }
    }

    /// Rebuilds the tree if it has grown slack.
    pub fn settle(&mut self, entries: &mut Slots<SolidKey, Entry>) {
        if self.loose.len() > MOST_LOOSE
            || self.moves_since_build > MOVES_PER_BUILD * self.leaves.len()
        {
            self.rebuild(entries);
        }
    }

    pub fn has_tree(&self) -> bool {
        !self.leaves.is_empty()
    }

    /// Offers at least each solid that `bounds` may meet as it moves. Any two come in the same
    /// order whatever is asked.
    #[inline(always)]
    pub fn search(
        &self,
        level: Level,
        bounds: Aabb,
        motion: Vec3,
        mut offer: impl FnMut(SolidKey),
    ) {
        for &key in &self.loose {
            offer(key);
        }
        if self.has_tree() {
            (self.tree).visit(level, bounds, motion, &mut |leaf| offer(self.leaves[leaf]));
        }
    }

    fn rebuild(&mut self, entries: &mut Slots<SolidKey, Entry>) {
        let (keys, (builder, items)) = (&mut self.loose, &mut self.rebuilding);
        keys.extend(
            self.leaves
                .drain(..)
                .filter(|&key| entries.contains_key(key)),
        );
        items.extend(keys.iter().zip(0..).map(|(&key, index)| Item {
            bounds: entries[key].bounds,
            index,
        }));
        builder.build(&mut self.tree, items, 1);
        for (leaf, item) in items.drain(..).enumerate() {
            let key = keys[item.index as usize];
            entries[key].leaf = Some(leaf);
            self.leaves.push(key);
        }
        keys.clear();
        self.moves_since_build = 0;
        (self.version, self.builds) = (self.version + 1, self.builds + 1);
    }

    /// Whether it lists, once each, just the entries of its `kind`.
    pub fn is_sound(&self, kind: usize, entries: &Slots<SolidKey, Entry>) -> bool {
        // A removed solid stays among the leaves until the next rebuild.
        let leaves = self.leaves.iter().enumerate();
        let leaves = leaves.filter(|&(_, &key)| !entries.has_retired(key));
        let leaves = leaves.map(|(leaf, &key)| (key, Some(leaf)));
        let mut listed = Vec::from_iter(leaves.chain(self.loose.iter().map(|&key| (key, None))));
        listed.sort_unstable();
        let own = entries.iter().filter(|(_, entry)| entry.index() == kind);
        let counts = [self.version, self.builds, self.moves_since_build as u64];
        self.tree.is_sound(self.leaves.len())
            && own.map(|(key, entry)| (key, entry.leaf)).eq(listed)
            && counts.iter().all(|&count| count < u64::MAX / 2)
    }
}
