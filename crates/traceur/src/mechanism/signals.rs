//! Signals: names that things send and receive.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use slotmap::SecondaryMap;

use super::wiring::{self, Wiring};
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
    /// Counted as signals change, so that a thing with many inputs never looks through them.
    inputs: SecondaryMap<ThingId, Inputs>,
    /// The signals that the host holds.
    hosts: BTreeSet<Name>,
    unrouted: BTreeMap<Name, Change>,
}

/// How many different signals a thing receives, and how many of them are held.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Inputs {
    pub all: u32,
    pub held: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Change {
    was_held: bool,
    pulses: usize,
    by: Option<Who>,
}

impl Signals {
    pub fn connect(&mut self, id: ThingId, common: &Common) {
        if wiring::mentions(common).next().is_some() {
            Arc::make_mut(&mut self.wiring).connect(id, common);
        }
        let names = BTreeSet::from_iter(common.receives.iter());
        if !names.is_empty() {
            let held = names.iter().filter(|name| self.is_held(name)).count() as u32;
            let all = names.len() as u32;
            self.inputs.insert(id, Inputs { all, held });
        }
    }

    pub fn disconnect(&mut self, id: ThingId, common: &Common) {
        if wiring::mentions(common).next().is_some() {
            Arc::make_mut(&mut self.wiring).disconnect(id, common);
        }
        self.inputs.remove(id);
    }

    pub fn inputs(&self, id: ThingId) -> Inputs {
        self.inputs.get(id).copied().unwrap_or_default()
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
            let now = match signal {
                Signal::On => holders.saturating_add(1),
                Signal::Off => holders.saturating_sub(1),
                Signal::Pulse => holders,
            };
            if now > 0 {
                self.held.insert(name.clone(), now);
            }
            if (now > 0) != (holders > 0) {
                self.recount(name, if now > 0 { 1 } else { -1 });
            }
        }
    }

    fn recount(&mut self, name: &str, change: i32) {
        for &id in self
            .wiring
            .get(name)
            .iter()
            .flat_map(|wires| &wires.receivers)
        {
            if let Some(inputs) = self.inputs.get_mut(id) {
                inputs.held = inputs.held.saturating_add_signed(change);
            }
        }
    }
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
        let wires = self.mechanisms.signals.wiring.get(name);
        wires.map_or(&[], |wires| &wires.named)
    }
}

/// Turns the signals that have changed into causes for those that receive them.
pub(super) fn route(world: &mut World) {
    for (name, change) in std::mem::take(&mut world.mechanisms.signals.unrouted) {
        let Some(wires) = world.mechanisms.signals.wiring.get(&name).cloned() else {
            continue;
        };
        let edge = match (change.was_held, world.is_held(&name)) {
            (false, true) => Some(Signal::On),
            (true, false) => Some(Signal::Off),
            _ => None,
        };
        let pulses = std::iter::repeat_n(Signal::Pulse, change.pulses.min(MOST_PULSES));
        for signal in edge.into_iter().chain(pulses) {
            for &id in &wires.receivers {
                world.tell(id, Cause::Signal(name.clone(), signal), change.by);
            }
        }
        if edge == Some(Signal::On) || change.pulses > 0 {
            for id in wires.removed {
                world.despawn(id);
            }
        }
    }
}
