//! Signals: names that things send and receive.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Cause, Common, ThingId};
use crate::{Name, Who, World};

/// The most pulses of one signal that are passed on at once, so that a loop cannot multiply them.
const MOST_PULSES: usize = 64;

/// A change in a signal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Signal {
    /// It is now held. It stays so until all who hold it let go.
    On,
    /// It is no longer held.
    Off,
    /// It fired.
    Pulse,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Signals {
    /// It changes only as things come and go, so snapshots share it.
    wiring: Arc<Wiring>,
    /// How many hold each signal that is held.
    held: BTreeMap<Name, u32>,
    /// The signals that the host holds.
    hosts: BTreeSet<Name>,
    unrouted: BTreeMap<Name, Change>,
}

/// For each name: the things that are called it, those that receive it and those that it removes.
type Wiring = BTreeMap<Name, [Vec<ThingId>; 3]>;

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Change {
    was_held: bool,
    pulses: usize,
    by: Option<Who>,
}

impl Signals {
    pub fn connect(&mut self, id: ThingId, common: &Common) {
        for (list, name) in wires(common) {
            let things = &mut Arc::make_mut(&mut self.wiring)
                .entry(name.clone())
                .or_default()[list];
            if things.last() != Some(&id) {
                things.push(id);
            }
        }
    }

    pub fn disconnect(&mut self, id: ThingId, common: &Common) {
        for (list, name) in wires(common) {
            let wiring = Arc::make_mut(&mut self.wiring);
            if let Some(lists) = wiring.get_mut(name) {
                lists[list].retain(|&other| other != id);
                if lists.iter().all(Vec::is_empty) {
                    wiring.remove(name);
                }
            }
        }
    }

    pub fn is_held(&self, name: &str) -> bool {
        self.held.contains_key(name)
    }

    pub fn is_quiet(&self) -> bool {
        self.unrouted.is_empty()
    }

    pub fn send(&mut self, names: &[Name], signal: Signal, by: Option<Who>) {
        for name in names {
            let holders = self.held.remove(name).unwrap_or_default();
            let change = self.unrouted.entry(name.clone()).or_insert(Change {
                was_held: holders > 0,
                pulses: 0,
                by,
            });
            change.pulses += usize::from(signal == Signal::Pulse);
            let holders = match signal {
                Signal::On => holders + 1,
                Signal::Off => holders.saturating_sub(1),
                Signal::Pulse => holders,
            };
            if holders > 0 {
                self.held.insert(name.clone(), holders);
            }
        }
    }
}

fn wires(common: &Common) -> impl Iterator<Item = (usize, &Name)> {
    let lists = [common.name.as_slice(), &common.receives, &common.removed_by];
    (lists.into_iter().enumerate())
        .flat_map(|(list, names)| names.iter().map(move |name| (list, name)))
}

impl World {
    /// Sends a signal as the host. Things hear it in the next tick.
    pub fn signal(&mut self, name: &str, signal: Signal) {
        let (name, signals) = (Name::from(name), &mut self.mechanisms.signals);
        let news = match signal {
            Signal::On => signals.hosts.insert(name.clone()),
            Signal::Off => signals.hosts.remove(&name),
            Signal::Pulse => true,
        };
        if news {
            signals.send(&[name], signal, None);
        }
    }

    /// Whether anything holds this signal.
    pub fn is_held(&self, name: &str) -> bool {
        self.mechanisms.signals.is_held(name)
    }

    /// The things of this name.
    pub fn named(&self, name: &str) -> &[ThingId] {
        let lists = self.mechanisms.signals.wiring.get(name);
        lists.map_or(&[], |[named, ..]| named)
    }
}

/// Turns the signals that have changed into causes for those that receive them.
pub(super) fn route(world: &mut World) {
    for (name, change) in std::mem::take(&mut world.mechanisms.signals.unrouted) {
        let Some([_, receivers, removed]) = world.mechanisms.signals.wiring.get(&name).cloned()
        else {
            continue;
        };
        let edge = match (change.was_held, world.is_held(&name)) {
            (false, true) => Some(Signal::On),
            (true, false) => Some(Signal::Off),
            _ => None,
        };
        let pulses = std::iter::repeat_n(Signal::Pulse, change.pulses.min(MOST_PULSES));
        for signal in edge.into_iter().chain(pulses) {
            for &id in &receivers {
                world.tell(id, Cause::Signal(name.clone(), signal), change.by);
            }
        }
        if edge == Some(Signal::On) || change.pulses > 0 {
            for id in removed {
                world.despawn(id);
            }
        }
    }
}
