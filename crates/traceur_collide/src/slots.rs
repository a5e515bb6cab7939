//! Values named by generational keys, in a map that snapshots exactly.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};
use slotmap::{Key, KeyData};

/// A slot map that hands out the same keys after being serialised as it would have before.
///
/// `slotmap`'s own forgets the order of its free slots, so a restored world would spawn things
/// under other ids, and then step them in another order.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Slots<K, V> {
    /// Each slot's generation and value. Generations are odd, as `slotmap`'s keys require.
    slots: Vec<(u32, Option<V>)>,
    free: Vec<u32>,
    #[serde(skip)]
    keys: PhantomData<fn(K) -> K>,
}

impl<K, V> Default for Slots<K, V> {
    fn default() -> Self {
        Self {
            slots: Vec::new(),
            free: Vec::new(),
            keys: PhantomData,
        }
    }
}

/// Keys count slots from 1, since a `SecondaryMap` with anything under 0 cannot be deserialised.
#[inline]
fn join<K: Key>(index: usize, generation: u32) -> K {
    KeyData::from_ffi(u64::from(generation) << 32 | (index as u64 + 1)).into()
}

#[inline]
fn split(key: impl Key) -> (usize, u32) {
    let bits = key.data().as_ffi();
    ((bits as u32).wrapping_sub(1) as usize, (bits >> 32) as u32)
}

impl<K: Key, V> Slots<K, V> {
    /// Adds a value.
    pub fn insert(&mut self, value: V) -> K {
        self.insert_with_key(|_| value)
    }

    /// Adds a value that is made from its own key.
    pub fn insert_with_key(&mut self, make: impl FnOnce(K) -> V) -> K {
        let index = self.free.pop().map_or(self.slots.len(), |at| at as usize);
        if index == self.slots.len() {
            self.slots.push((1, None));
            // Removing then never allocates.
            self.free.reserve(self.slots.len());
        }
        let (generation, value) = &mut self.slots[index];
        let key = join(index, *generation);
        *value = Some(make(key));
        key
    }

    /// Takes a value out. Its key then names nothing.
    pub fn remove(&mut self, key: K) -> Option<V> {
        self.get(key)?;
        let (index, generation) = split(key);
        self.free.push(index as u32);
        std::mem::replace(&mut self.slots[index], (generation.wrapping_add(2), None)).1
    }

    /// The value that `key` names.
    #[inline]
    pub fn get(&self, key: K) -> Option<&V> {
        let (index, generation) = split(key);
        let slot = self.slots.get(index).filter(|slot| slot.0 == generation)?;
        slot.1.as_ref()
    }

    /// The same, to edit.
    #[inline]
    pub fn get_mut(&mut self, key: K) -> Option<&mut V> {
        let (index, generation) = split(key);
        let slot = self.slots.get_mut(index);
        slot.filter(|slot| slot.0 == generation)?.1.as_mut()
    }

    /// Whether `key` names a value.
    pub fn contains_key(&self, key: K) -> bool {
        self.get(key).is_some()
    }

    /// How many values there are.
    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The key that comes after `previous`, or the first. This walks a map that is being changed.
    #[inline]
    pub fn key_after(&self, previous: Option<K>) -> Option<K> {
        let start = previous.map_or(0, |key| split(key).0.saturating_add(1));
        let index = (start..self.slots.len()).find(|&index| self.slots[index].1.is_some())?;
        Some(join(index, self.slots[index].0))
    }

    /// Every key and value, in the order of their slots.
    pub fn iter(&self) -> impl Iterator<Item = (K, &V)> + Clone {
        let slots = self.slots.iter().enumerate();
        slots.filter_map(|(index, slot)| Some((join(index, slot.0), slot.1.as_ref()?)))
    }

    /// The same, to edit.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (K, &mut V)> {
        let slots = self.slots.iter_mut().enumerate();
        slots.filter_map(|(index, slot)| Some((join(index, slot.0), slot.1.as_mut()?)))
    }

    /// Each of `items` with the value that its key names, to edit. The keys must come in the order of
    /// their slots; any that does not, or that names nothing, is left out.
    pub fn pick_mut<Item>(
        &mut self,
        items: impl IntoIterator<Item = Item>,
        key_of: impl Fn(&Item) -> K,
    ) -> impl Iterator<Item = (Item, &mut V)> {
        let (mut slots, mut passed) = (self.slots.iter_mut(), 0);
        items.into_iter().filter_map(move |item| {
            let (index, generation) = split(key_of(&item));
            let slot = slots.nth(index.checked_sub(passed)?)?;
            passed = index + 1;
            Some((item, slot.1.as_mut().filter(|_| slot.0 == generation)?))
        })
    }

    /// Every key.
    pub fn keys(&self) -> impl Iterator<Item = K> + Clone {
        self.iter().map(|(key, _)| key)
    }

    /// Every value.
    pub fn values(&self) -> impl Iterator<Item = &V> + Clone {
        self.iter().map(|(_, value)| value)
    }

    /// The same, to edit.
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut V> {
        self.iter_mut().map(|(_, value)| value)
    }
}

impl<K: Key, V> Slots<K, V> {
    /// Whether `key` named a value that has been removed.
    pub(crate) fn has_retired(&self, key: K) -> bool {
        let (index, generation) = split(key);
        self.slots
            .get(index)
            .is_some_and(|slot| generation < slot.0)
    }

    /// Whether it is a map that insertions and removals could have made. One that was deserialised
    /// from untrusted bytes must not be used unless it is.
    pub fn is_sound(&self) -> bool {
        let mut free = self.free.clone();
        free.sort_unstable();
        let vacant = (0..).zip(&self.slots).filter(|(_, slot)| slot.1.is_none());
        vacant.map(|(index, _)| index).eq(free) && self.slots.iter().all(|slot| slot.0 % 2 == 1)
    }
}

impl<K: Key, V> Index<K> for Slots<K, V> {
    type Output = V;

    #[inline]
    fn index(&self, key: K) -> &V {
        self.get(key).expect("the key names a value")
    }
}

impl<K: Key, V> IndexMut<K> for Slots<K, V> {
    #[inline]
    fn index_mut(&mut self, key: K) -> &mut V {
        self.get_mut(key).expect("the key names a value")
    }
}
